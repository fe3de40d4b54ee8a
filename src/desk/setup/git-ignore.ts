import { isAbsolute, relative, resolve, sep } from "node:path";
import type { Venue } from "../../domain/trading/venue.ts";
import type { Desk } from "../desk.ts";

export const IGNORE_FILE = ".gitignore";

const BOOKS = ["journal*", "runs/", "daily/", "insights/", "portfolio*.md", "desk-state.json", "scorecard.json"];

/** While this line is there, the ones under it are the owner's to change. */
const STATEMENTS_HEADING = "# Statements, exports and backups";

const anyCase = (word: string): string => word.replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);

const STATEMENTS = [
  ...["csv", "tsv", "xls", "xlsx", "ofx", "qfx", "pdf", "zip", "gz"].map((extension) => `*.${anyCase(extension)}`),
  "statements/",
  "exports/",
];

/** A broker's practice account counts too: its journal names a real person's account. */
export const isPrivate = ({ books }: Venue): boolean => books !== "desk";

export const ignoredAtFirst = (hidesBooks: boolean): string =>
  `\n${[".countersign/", ...(hidesBooks ? BOOKS : [])].join("\n")}\n`;

/** A path's place in the desk, with "/" between, or null if it is outside. */
export function placeInDesk(dir: string, path: string): string | null {
  const inside = relative(dir, path);
  return inside.split(sep)[0] === ".." || isAbsolute(inside) ? null : inside.replaceAll(sep, "/");
}

const exactly = (place: string): string => `/${place.replace(/[\\*?[ ]/g, "\\$&").replace(/[\r\n]/g, "?")}`;

async function addOnce({ store }: Pick<Desk, "store">, lines: string[]): Promise<void> {
  const text = (await store.read(IGNORE_FILE)) ?? "";
  if (!text.split(/\r?\n/).includes(lines[0] ?? "")) await store.append(IGNORE_FILE, `\n${lines.join("\n")}\n`);
}

/** Keeps a real account's statements out of git. Price files stay in, or `git clean` would take them. */
export function ignoreStatements(desk: Pick<Desk, "dir" | "store" | "settings">): Promise<void> {
  const prices = placeInDesk(desk.dir, resolve(desk.dir, desk.settings.prices ?? "prices"));
  return addOnce(desk, [STATEMENTS_HEADING, ...STATEMENTS, ...(prices ? [`!${exactly(prices)}/*.csv`] : [])]);
}

/** The same for a file of any name that was just imported, exported or backed up to. */
export async function keepOutOfGit(desk: Desk, file: string): Promise<void> {
  const place = isPrivate(desk.venue) && placeInDesk(desk.dir, resolve(file));
  if (place && !/\.(?:csv|gz)$/.test(place)) await addOnce(desk, [exactly(place)]).catch(() => {});
}
