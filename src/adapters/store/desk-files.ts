import * as fs from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { OWNER_ONLY } from "./file-lock.ts";

/** What the desk and its owner keep in its folder. Nothing else there is known to be free of secrets. */
const OWN =
  /^(?:[^.].*\.md|journal\..*|(?:backtests|scorecard|desk-state)\.json|\.gitignore|strategies|roles|runs|insights|daily)$/;

export const isOwn = (name: string): boolean => OWN.test(name);

/** `name` and all below it, with "/" between. */
export function namesUnder(dir: string, name: string): string[] {
  const isFolder = fs.statSync(join(dir, name), { throwIfNoEntry: false })?.isDirectory();
  return [
    name,
    ...(isFolder ? fs.readdirSync(join(dir, name)) : []).flatMap((one) => namesUnder(dir, `${name}/${one}`)),
  ];
}

/** Whether it had to, and the disk keeps such things. */
function closed(path: string): boolean {
  const isOpen = (): boolean => ((fs.statSync(path, { throwIfNoEntry: false })?.mode ?? 0) & 0o077) !== 0;
  if (!isOpen()) return false;
  fs.chmodSync(path, fs.statSync(path).mode & OWNER_ONLY.folder);
  return !isOpen();
}

/** Closes a desk to other users. One that is closed already costs two looks. */
export function closeToOthers(dir: string, journal: string): void {
  if (process.platform === "win32") return;
  const doors = [join(dir, journal), ...(dir === homedir() ? [] : [dir])];
  if (!doors.map(closed).includes(true)) return;
  for (const name of fs.readdirSync(dir).filter((name) => isOwn(name) || name === ".countersign"))
    for (const inner of namesUnder(dir, name)) closed(join(dir, inner));
}
