import type { BookEntry } from "../../domain/ledger/entries.ts";
import type { Currency } from "../../domain/money/currency.ts";
import type { Statement } from "../../domain/statement/statement.ts";
import type { Day } from "../../domain/time.ts";

export interface ReadOptions {
  /** For rows that name none, in a format that has none of its own. */
  currency: Currency;
  today: Day;
  dateOrder?: "mdy" | "dmy";
}

export interface Statements {
  /** Tells the format from the content. Rows come oldest first. `file` is only for messages. */
  read(file: string, content: string | Uint8Array, options: ReadOptions): Promise<Statement>;
  /** The plain CSV. Each entry's `externalId` is its id there, and its rate is to `base`. */
  write(entries: BookEntry[], base: Currency): Promise<string>;
}
