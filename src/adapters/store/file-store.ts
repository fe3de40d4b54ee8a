import * as fs from "node:fs";
import { dirname, join } from "node:path";
import type { Store } from "../../desk/ports/store.ts";
import { badInput } from "../../domain/errors.ts";
import { phrase } from "../../domain/words/phrase.ts";
import { isFileLocked, makeFolder, OWNER_ONLY, openToAppend, withFileLock } from "./file-lock.ts";

const MAX_TEXT_MEGABYTES = 200;

function append(path: string, text: string, ownerOnly: boolean): void {
  const fd = openToAppend(path, ownerOnly);
  const { size } = fs.fstatSync(fd);
  try {
    fs.writeFileSync(fd, text);
    fs.fdatasyncSync(fd);
    // A new file is durable only once its folder is. Windows cannot open a folder, and needs no such step.
    if (size === 0 && process.platform !== "win32") syncFolder(dirname(path));
  } catch (error) {
    // A write that is reported as failed must not turn out to have happened.
    fs.truncateSync(path, size);
    throw error;
  } finally {
    fs.closeSync(fd);
  }
}

function syncFolder(folder: string): void {
  const fd = fs.openSync(folder, "r");
  fs.fsyncSync(fd);
  fs.closeSync(fd);
}

/**
 * A desk's folder. Calls are synchronous inside: each is short, and a trip to the thread pool would cost more. With
 * `ownerOnly`, nobody else can read a file from the moment it exists.
 */
export function fileStore(folder: string, ownerOnly = false): Store {
  const pathOf = (name: string): string => join(folder, name);
  const lockOf = (name: string): string => join(folder, ".countersign", "locks", encodeURIComponent(name));
  const statOf = (name: string): fs.Stats | undefined => fs.statSync(pathOf(name), { throwIfNoEntry: false });
  return {
    lock: (name, work) => withFileLock(lockOf(name), work, ownerOnly),
    isLocked: async (name) => fs.existsSync(lockOf(name)) && isFileLocked(lockOf(name)),
    async read(name) {
      const stat = statOf(name);
      if (stat && stat.size > MAX_TEXT_MEGABYTES * 1e6)
        throw badInput("FILE_TOO_LARGE", phrase("file.tooLarge", { file: name, limit: MAX_TEXT_MEGABYTES }));
      return stat ? new TextDecoder().decode(fs.readFileSync(pathOf(name))) : null;
    },
    readBytes: async (name) => (statOf(name) ? fs.readFileSync(pathOf(name)) : null),
    async stamp(name) {
      const stat = statOf(name);
      return stat ? `${stat.ino}:${stat.size}:${stat.ctimeMs}` : null;
    },
    append: async (name, text) => append(pathOf(name), text, ownerOnly),
    truncate: async (name, bytes) => fs.truncateSync(pathOf(name), bytes),
    async replace(name, text) {
      const { default: writeFileAtomic } = await import("write-file-atomic");
      makeFolder(dirname(pathOf(name)), ownerOnly);
      writeFileAtomic.sync(pathOf(name), text, ownerOnly ? { mode: OWNER_ONLY.file } : {});
    },
    list: async (name) => (statOf(name)?.isDirectory() ? fs.readdirSync(pathOf(name)).sort() : []),
    remove: async (name) => fs.rmSync(pathOf(name), { force: true }),
  };
}
