import { closeSync, mkdirSync, openSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { failed } from "../../domain/errors.ts";
import { phrase } from "../../domain/words/phrase.ts";
import { namedQueues } from "./queue.ts";

const PATIENCE_MS = 120_000;

let native: { tryLock(fd: number): boolean } | undefined;

/** Loaded on first use: a command that only reads needs no native code. */
function tryLock(fd: number): boolean {
  native ??= createRequire(import.meta.url)("fs-native-extensions");
  return Boolean(native?.tryLock(fd));
}

export const OWNER_ONLY = { file: 0o600, folder: 0o700 };

export const makeFolder = (path: string, ownerOnly: boolean): void =>
  void mkdirSync(path, { recursive: true, mode: ownerOnly ? OWNER_ONLY.folder : undefined });

/** Opens for appending, and makes the folder only when it turns out to be missing. */
export function openToAppend(path: string, ownerOnly = false): number {
  const mode = ownerOnly ? OWNER_ONLY.file : undefined;
  try {
    return openSync(path, "a", mode);
  } catch (error) {
    if (!(error instanceof Error && "code" in error && error.code === "ENOENT")) throw error;
    makeFolder(dirname(path), ownerOnly);
    return openSync(path, "a", mode);
  }
}

const queues = namedQueues();

/** A kernel lock on `path`, which the system releases when its holder is killed. */
export const withFileLock = <Result>(path: string, work: () => Promise<Result>, ownerOnly = false): Promise<Result> =>
  queues.run(path, async () => {
    const fd = openToAppend(path, ownerOnly);
    try {
      // Polling, because a blocking wait would hold one of Node's four I/O threads.
      for (let waited = 0, pause = 1; !tryLock(fd); waited += pause, pause = Math.min(2 * pause, 25)) {
        if (waited > PATIENCE_MS) throw failed("LOCKED", phrase("file.locked", { path }));
        await sleep(pause);
      }
      return await work();
    } finally {
      closeSync(fd);
    }
  });

export function isFileLocked(path: string): boolean {
  if (queues.isBusy(path)) return true;
  const fd = openToAppend(path);
  try {
    return !tryLock(fd);
  } finally {
    closeSync(fd);
  }
}
