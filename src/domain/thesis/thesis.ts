import type { Day } from "../time.ts";
import type { Text } from "../words/phrase.ts";

/** The facts that are kept from the day of entry, by the ids that roles cite. */
export const KEPT_FACTS = {
  close: "price",
  sma200: "price",
  rsi14: "points",
  peRatio: "times",
  revenueGrowth: "change",
  profitMargin: "share",
  debtToEquity: "times",
} as const;

export type KeptFact = keyof typeof KEPT_FACTS;

/** One that is unknown is absent. Prices are in the shares of their own day. */
export type KeptFacts = Partial<Record<KeptFact, number>>;

// `Object.keys` forgets what it was given.
export const KEPT_FACT_IDS = Object.keys(KEPT_FACTS) as KeptFact[];

export const keptFacts = (read: (id: KeptFact) => number | null | undefined): KeptFacts =>
  Object.fromEntries(KEPT_FACT_IDS.flatMap((id) => (Number.isFinite(read(id)) ? [[id, read(id)]] : [])));

/** Why a symbol is held. One that names a ticket counts once that has filled. */
export interface ThesisFact {
  type: "thesis";
  symbol: string;
  ticketId: string | null;
  /** The owner's words. Null for the committee's, which are on the ticket. */
  note: string | null;
  /** The owner's conditions, in the strategy language. */
  wrongIf: string[];
  /** The bar that the facts are from. */
  asOf: Day;
  facts: KeptFacts;
}

/** Something that would tell against a thesis. `met` is null when it cannot be checked. */
export interface Trial {
  /** What its being met makes of the thesis. */
  makes: "broken" | "ended" | "weakened";
  text: Text;
  met: boolean | null;
}

export const THESIS_STATES = ["broken", "ended", "weakened", "unchecked", "holds", "none"] as const;

/** A holding's thesis beside today's facts. Plain JSON, so that a run can freeze it. */
export interface Review {
  symbol: string;
  /** Null when nobody has given a reason. */
  by: "committee" | "owner" | "plan" | null;
  reason: Text | null;
  runId: string | null;
  /** The day of the earlier facts. */
  since: Day;
  /** Prices are in today's shares. */
  facts: { id: KeptFact; atEntry: number | null; now: number | null }[];
  trials: Trial[];
  state: (typeof THESIS_STATES)[number];
  summary: Text;
}
