import { writeFileSync } from "node:fs";
import type { Desk } from "../../desk/desk.ts";
import { keepOutOfGit } from "../../desk/setup/git-ignore.ts";
import { badInput, causeOf } from "../../domain/errors.ts";
import { phrase } from "../../domain/words/phrase.ts";

/** Only ever to a new file. */
export async function saveCsv(desk: Desk, file: string, csv: string): Promise<void> {
  try {
    // Excel takes a file for UTF-8 only if it starts with this mark.
    writeFileSync(file, /\P{ASCII}/u.test(csv) ? `\ufeff${csv}` : csv, { flag: "wx", mode: 0o600 });
  } catch (error) {
    throw badInput("CANNOT_WRITE", phrase("export.notWritten", { file, cause: causeOf(error) }));
  }
  await keepOutOfGit(desk, file);
}
