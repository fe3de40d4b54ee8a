import { DeskError, type ErrorKind, messageOf } from "../domain/errors.ts";
import type { Voice } from "../domain/words/phrase.ts";
import { textOf } from "../domain/words/phrase.ts";

const SYSTEM_CAUSES: Record<string, string> = {
  ENOSPC: "The disk is full. Free some space and try again",
  EDQUOT: "The disk quota is used up. Free some space and try again",
  EFBIG: "A file reached the size that this system allows. Raise the limit and try again",
  EROFS: "The folder is on a read-only disk. Move the desk, or make the disk writable",
  EACCES: "Permission was denied. Check who owns the file and its folder",
  EPERM: "Permission was denied. Check who owns the file and its folder",
  EISDIR: "A folder is where a file should be",
  ENOTDIR: "A file is where a folder should be",
  EEXIST: "A file is where a folder should be",
  ENOENT: "There is no such file or folder",
};

/** Any error as every connector reports it: a kind, a code and a sentence, and never a stack. */
export function describeError(error: unknown, voice?: Voice): { kind: ErrorKind; code: string; message: string } {
  if (error instanceof DeskError) return { kind: error.kind, code: error.code, message: textOf(error.said, voice) };
  const code = error instanceof Error && "code" in error ? String(error.code) : "";
  const cause = Object.hasOwn(SYSTEM_CAUSES, code) && SYSTEM_CAUSES[code];
  if (cause) return { kind: "failed", code, message: `${cause} (${messageOf(error)}).` };
  return {
    kind: "failed",
    code: "UNEXPECTED",
    message: `Something went wrong that should not have: ${messageOf(error)}`,
  };
}
