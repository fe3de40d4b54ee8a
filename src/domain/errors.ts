import { type Text, textOf } from "./words/phrase.ts";

/** `bad-input` is the caller's to mend, `refused` is a rule doing its job, and `failed` is everything else. */
export type ErrorKind = "failed" | "bad-input" | "refused";

/** An error we expected. It says what is wrong, where, and what to do. `message` is `said` in English. */
export class DeskError extends Error {
  readonly kind: ErrorKind;
  readonly code: string;
  readonly said: Text;

  constructor(kind: ErrorKind, code: string, said: Text, options?: ErrorOptions) {
    super(textOf(said), options);
    this.name = "DeskError";
    this.kind = kind;
    this.code = code;
    this.said = said;
  }
}

export const badInput = (code: string, said: Text): DeskError => new DeskError("bad-input", code, said);

export const refused = (code: string, said: Text): DeskError => new DeskError("refused", code, said);

export const failed = (code: string, said: Text, cause?: unknown): DeskError =>
  new DeskError("failed", code, said, { cause });

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** What an error says, to go inside another phrase. */
export const causeOf = (error: unknown): Text => (error instanceof DeskError ? error.said : messageOf(error));
