import * as fs from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import * as z from "zod";
import { type Files, pack, unpack } from "./adapters/store/archive.ts";
import { isOwn, namesUnder } from "./adapters/store/desk-files.ts";
import { fileStore } from "./adapters/store/file-store.ts";
import { memoryStore } from "./adapters/store/memory-store.ts";
import { createDesk } from "./create-desk.ts";
import type { Desk } from "./desk/desk.ts";
import { JOURNAL_FILE, lastCommit, openingOf, readChain, START } from "./desk/journal/chain.ts";
import { isSameDesk } from "./desk/journal/safeguard.ts";
import { operation } from "./desk/operation.ts";
import { keepOutOfGit, placeInDesk } from "./desk/setup/git-ignore.ts";
import { badInput, failed } from "./domain/errors.ts";
import { SETTINGS_FILE } from "./domain/settings/settings.ts";
import { shellWord } from "./domain/text.ts";
import { phrase } from "./domain/words/phrase.ts";
import { type OpenOptions, openDesk } from "./open-desk.ts";

const NOTHING = Buffer.alloc(0);

const statOf = (path: string): fs.Stats | undefined => fs.statSync(path, { throwIfNoEntry: false });

function filesOf({ dir, settings }: Desk): { files: Files; leftOut: string[] } {
  const top = fs.readdirSync(dir).sort();
  const prices = settings.prices ? placeInDesk(dir, resolve(dir, settings.prices)) : null;
  const priceFiles = prices === null ? [] : prices ? namesUnder(dir, prices) : top;
  const names = [
    ...top.filter(isOwn).flatMap((name) => namesUnder(dir, name)),
    ...priceFiles.filter((name) => (prices ? /\.(?:csv|json)$/i : /\.csv$/i).test(name)),
  ].filter((name) => !name.includes("/.") && statOf(join(dir, name))?.isFile());
  const taken = new Set(names.map((name) => name.split("/")[0]));
  return {
    files: new Map(names.map((name) => [name, fs.readFileSync(join(dir, name))])),
    leftOut: top.filter((name) => !taken.has(name) && !isOwn(name) && !name.startsWith(".")),
  };
}

/** Only an earlier backup of the same books gives way, since the new one has all that it had. */
async function checkReplaceable(path: string, journal: Buffer): Promise<void> {
  if (!statOf(path)) return;
  const earlier = (await unpack(fs.readFileSync(path)))?.get(JOURNAL_FILE);
  const isOutgrown =
    earlier && isSameDesk(earlier, journal) && journal.includes(readChain(earlier, START).end.hash.slice(0, 16));
  if (!isOutgrown) throw badInput("FILE_EXISTS", phrase("backup.inTheWay", { file: path }));
}

export const backup = operation(
  {
    name: "backup",
    about: "Writes the desk to one checked file, which holds no secrets. In a folder, the file is named by the date.",
    access: "owner",
    input: z.strictObject({ file: z.string().min(1) }),
    output: z.looseObject({ file: z.string(), files: z.number(), entries: z.number(), leftOut: z.array(z.string()) }),
  },
  async (desk, { file }) => {
    const named = resolve(file);
    const dated = `${basename(desk.dir)}-${desk.clock.wall().slice(0, 10)}.tar.gz`;
    const path = statOf(named)?.isDirectory() || /[/\\]$/.test(file) ? join(named, dated) : named;
    // A drive that is not plugged in must not be taken for a folder to make.
    if (!statOf(dirname(path))) throw badInput("NO_SUCH_FOLDER", phrase("backup.noFolder", { folder: dirname(path) }));
    const { files, leftOut } = await desk.store.lock("journal", async () => filesOf(desk));
    files.delete(placeInDesk(desk.dir, path) ?? "");
    const journal = files.get(JOURNAL_FILE) ?? NOTHING;
    const { end, damage } = readChain(journal, START);
    if (damage) throw damage;
    await checkReplaceable(path, journal);
    await keepOutOfGit(desk, path);
    await fileStore(dirname(path), true).replace(basename(path), await pack(files));
    const written = fs.readFileSync(path);
    if (!(await unpack(written))) throw failed("BAD_BACKUP", phrase("backup.damaged", { file: path }));
    return { file: path, bytes: written.length, files: files.size, entries: end.seq, head: end.hash, leftOut };
  },
);

/** Where a job's backup goes. Its path is from the desk's folder, or from `~`. */
export const backupPathOf = ({ dir }: Desk, written: string): string =>
  resolve(dir, written.replace(/^~(?=[/\\]|$)/, homedir())) + (/[/\\]$/.test(written) ? "/" : "");

/** A journal alone, such as the desk's copy of one, gets the files of a new desk around it. */
async function aroundJournal(journal: Buffer): Promise<Files | null> {
  const opening = openingOf(journal);
  if (!opening) return null;
  const store = memoryStore();
  await createDesk({ ports: { store } }, { broker: opening.broker, currency: opening.currency });
  const names = [SETTINGS_FILE, "rules.md", "watchlist.md", ".gitignore"];
  const read = names.map(async (name) => [name, (await store.readBytes(name)) ?? NOTHING] as const);
  return new Map([...(await Promise.all(read)), [JOURNAL_FILE, journal]]);
}

/** A restored desk starts a copy of its own. The copy of the desk that was backed up may go further. */
async function tellOfLaterEntries(desk: Desk, end: { seq: number; hash: string }): Promise<void> {
  const own = (await desk.journal.copy())?.path;
  if (!own || !statOf(own)) return;
  for (const name of fs.readdirSync(dirname(own)).filter((each) => each.endsWith(".jsonl"))) {
    const path = join(dirname(own), name);
    const bytes = path === own ? NOTHING : fs.readFileSync(path);
    const count = (lastCommit(bytes)?.seq ?? 0) - end.seq;
    if (count > 0 && bytes.includes(end.hash))
      desk.notify(phrase("backup.laterEntries", { count, file: shellWord(path) }));
  }
}

/** Makes a desk in `dir` from a backup, and opens it. It checks everything first, and never overwrites. */
export async function restore(
  file: string,
  options: OpenOptions & { dir: string },
): Promise<{ desk: Desk; files: number; entries: number; isJournalOnly: boolean }> {
  const dir = resolve(options.dir);
  if (!statOf(file)?.isFile()) throw badInput("NO_SUCH_FILE", phrase("table.absent", { file }));
  if (statOf(dir) && fs.readdirSync(dir).length > 0) throw badInput("DESK_EXISTS", phrase("backup.notEmpty", { dir }));
  const bytes = fs.readFileSync(file);
  const packed = await unpack(bytes);
  const files = packed ?? (await aroundJournal(bytes));
  const { end, damage } = readChain(files?.get(JOURNAL_FILE) ?? NOTHING, START);
  if (!files?.has(SETTINGS_FILE) || damage || end.seq === 0)
    throw badInput("BAD_BACKUP", phrase("backup.damaged", { file }));
  const store = fileStore(dir, true);
  // The settings go last, so that a folder which was left half-made does not open.
  const inOrder = [...files].sort(([a], [b]) => Number(a === SETTINGS_FILE) - Number(b === SETTINGS_FILE));
  for (const [name, content] of inOrder) await store.replace(name, content);
  const desk = await openDesk({ ...options, dir });
  await desk.afterChange();
  await tellOfLaterEntries(desk, end);
  return { desk, files: files.size, entries: end.seq, isJournalOnly: !packed };
}
