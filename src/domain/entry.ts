import type { DecisionFact } from "./decision-entries.ts";
import type { BookFact } from "./ledger/entries.ts";
import type { Currency } from "./money/currency.ts";
import type { OrderFact } from "./orders/entries.ts";
import type { PasskeyFact } from "./passkey.ts";
import type { Stamp } from "./stamp.ts";
import type { Instant } from "./time.ts";

export const JOURNAL_FORMAT = 2;

/**
 * A journal's first entry. It binds the journal to one kind of account and one base currency. It is written again, with
 * the new format, before a later release adds anything, and an earlier release stops there.
 */
export interface DeskOpened {
  type: "desk";
  format: number;
  id: string;
  broker: string;
  currency: Currency;
}

/** What a transaction asks to append. With no `effectiveAt` it takes effect at the desk's time. */
export type Draft = (DeskOpened | BookFact | OrderFact | PasskeyFact | DecisionFact) & { effectiveAt?: Instant };

/** One line of the journal. */
export type Entry = Draft & Stamp;

export type EntryOf<Type extends Entry["type"]> = Extract<Entry, { type: Type }>;
