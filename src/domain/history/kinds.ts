import type { Entry } from "../entry.ts";
import type { BookFact } from "../ledger/entries.ts";

/** What history can be narrowed to. `all` is every kind but the verdicts, and shows what was taken back. */
export const HISTORY_KINDS = ["all", "order", "trade", "cash", "income", "fee", "action", "verdict", "other"] as const;

export type HistoryKind = (typeof HISTORY_KINDS)[number];

const KINDS: Partial<Record<Entry["type"], HistoryKind>> & Record<BookFact["type"], HistoryKind> = {
  ticket: "order",
  trade: "trade",
  deposit: "cash",
  withdrawal: "cash",
  exchange: "cash",
  income: "income",
  reinvestment: "income",
  fee: "fee",
  split: "action",
  "spin-off": "action",
  merger: "action",
  rename: "action",
  "cash-in-lieu": "action",
  "return-of-capital": "action",
  "stock-dividend": "action",
  verdict: "verdict",
  opening: "other",
  removal: "other",
  transfer: "other",
  price: "other",
  unexplained: "other",
  reversal: "other",
  "import-undone": "other",
};

export const kindOf = ({ type }: Entry): HistoryKind => KINDS[type] ?? "other";
