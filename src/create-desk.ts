import { randomUUID } from "node:crypto";
import { statSync } from "node:fs";
import { resolve } from "node:path";
import { clockAt } from "./adapters/clock.ts";
import { fileStore } from "./adapters/store/file-store.ts";
import { readTemplates } from "./adapters/templates.ts";
import type { Desk } from "./desk/desk.ts";
import { isPrivate, placeInDesk } from "./desk/setup/git-ignore.ts";
import { initDesk, type NewDesk } from "./desk/setup/init.ts";
import { badInput } from "./domain/errors.ts";
import { bundledPlan } from "./domain/settings/plan-rules.ts";
import { venueOf } from "./domain/trading/venue.ts";
import { phrase, textOf } from "./domain/words/phrase.ts";
import { type OpenOptions, openDesk } from "./open-desk.ts";

/** A price folder inside the desk is remembered by its place there, so that the desk can be moved. */
function rememberedPrices(dir: string, prices: string): string {
  const folder = resolve(prices);
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw badInput("NO_SUCH_FOLDER", phrase("desk.noPriceFolder", { folder }));
  return (placeInDesk(dir, folder) ?? folder) || ".";
}

/** Makes a desk from the package's templates, and opens it. `files` adds to the templates, or stands in for some. */
export async function createDesk(
  options: OpenOptions,
  asked: Parameters<typeof initDesk>[2] = {},
  files: Record<string, string> = {},
): Promise<{ desk: Desk; made: NewDesk }> {
  const dir = resolve(options.dir ?? ".");
  const {
    store = fileStore(dir, isPrivate(venueOf(asked.broker ?? "paper"))),
    clock = clockAt(options.asOf),
    newId = randomUUID,
    notify = () => {},
  } = options.ports ?? {};
  const settings = { ...(options.prices && { prices: rememberedPrices(dir, options.prices) }), ...asked.settings };
  const plan = asked.plan
    ? {
        [`strategies/${asked.plan}.md`]:
          files[`strategies/${asked.plan}.md`] ?? bundledPlan(readTemplates("plans"), asked.plan),
      }
    : {};
  const made = await initDesk(
    { dir, store, clock, newId, notify: (message) => notify(textOf(message)) },
    { ...readTemplates("desk"), ...plan, ...files },
    { ...asked, settings },
  );
  const desk = await openDesk({ ...options, dir });
  await desk.afterChange();

  return { desk, made };
}
