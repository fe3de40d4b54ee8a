import { realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, resolve } from "node:path";
import { fileStore } from "./adapters/store/file-store.ts";
import { readOnlyStore } from "./adapters/store/read-only-store.ts";
import type { Desk } from "./desk/desk.ts";
import { causeOf, failed } from "./domain/errors.ts";
import { phrase } from "./domain/words/phrase.ts";

type Open = (dir: string, ports: Pick<Desk, "name" | "store" | "clock" | "broker" | "custodian">) => Promise<Desk>;

/** The desks that `household` lists, each once and on this desk's date. They can write nothing and send nothing. */
export async function openHousehold({ dir, name, settings, clock }: Desk, open: Open): Promise<Desk[]> {
  const [folders, names] = [new Set([realpathSync(dir)]), new Set([name])];
  const desks: Desk[] = [];
  for (const listed of settings.household) {
    try {
      const folder = realpathSync(resolve(dir, listed.replace(/^~(?=[\\/]|$)/, homedir())));
      if (folders.has(folder)) continue;
      const called = names.has(basename(folder)) ? folder : basename(folder);
      folders.add(folder);
      names.add(called);
      const store = readOnlyStore(fileStore(folder));
      desks.push(await open(folder, { name: called, store, clock, broker: null, custodian: null }));
    } catch (error) {
      throw failed("HOUSEHOLD_UNREAD", phrase("household.unread", { name: listed, cause: causeOf(error) }));
    }
  }
  return desks;
}
