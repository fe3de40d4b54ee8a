import { DeskError, failed, messageOf } from "../domain/errors.ts";
import { phrase, textOf, type Voice } from "../domain/words/phrase.ts";

const SYSTEM_CAUSES = new Map([
  ["ENOSPC", "system.diskFull"],
  ["EDQUOT", "system.quota"],
  ["EFBIG", "system.fileSize"],
  ["EROFS", "system.readOnly"],
  ["EACCES", "system.denied"],
  ["EPERM", "system.denied"],
  ["EISDIR", "system.isFolder"],
  ["ENOTDIR", "system.isFile"],
  ["EEXIST", "system.isFile"],
  ["ENOENT", "system.missing"],
] as const);

/** Any error as one of ours: a kind, a code and a sentence, and never a stack. */
export function asDeskError(error: unknown): DeskError {
  if (error instanceof DeskError) return error;
  const { code } = Object(error);
  const cause = SYSTEM_CAUSES.get(code);
  return failed(cause ? code : "UNEXPECTED", phrase(cause ?? "system.unexpected", { detail: messageOf(error) }));
}

/** An error as every connector reports it to a program. */
export function describeError(error: unknown, voice?: Voice): Pick<DeskError, "kind" | "code" | "message"> {
  const { kind, code, said } = asDeskError(error);
  return { kind, code, message: textOf(said, voice) };
}
