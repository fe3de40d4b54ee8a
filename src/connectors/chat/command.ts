import type { Desk } from "../../desk/desk.ts";
import type { Document } from "../../domain/words/document.ts";
import type { Text } from "../../domain/words/phrase.ts";

export interface Request {
  desk: Desk;
  /** What follows the command, split at spaces and otherwise as typed. */
  args: string[];
  /** The message's own key, under which it books once. */
  key: string;
  /** Says that this reply tells of `topic`, so its reader needs no notice of it. */
  covers(topic: string): void;
  /** Starts work whose reply follows. False if earlier work is still going. */
  later(work: (signal: AbortSignal) => Promise<Document>): boolean;
}

export interface ChatCommand {
  /** The first is shown in the help. Each is heard in either language. */
  names: string[];
  about: Text;
  /** What it takes. A word in capitals is a term of the catalogue, and one that ends in "?" may be left out. */
  usage: string;
  /** Null when the arguments do not fit the usage. Whether a value is good is for the operation to say. */
  answer(request: Request): Promise<Document | null>;
}
