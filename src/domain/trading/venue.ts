import type { LotMethod } from "../ledger/entries.ts";
import { listingOf } from "../market/listing.ts";

/** What one kind of broker is and allows. Rules ask this, and never compare a broker's name. */
export interface Venue {
  name: string;
  /** The broker, as a sentence names it. */
  title: string;
  money: "pretend" | "real";
  /** Who has the last word on the account: the desk's own simulation, the owner's hand, or the broker. */
  books: "desk" | "owner" | "broker";
  /** With `signature`, the rules are signed too. */
  approval: "yes" | "signature";
  /** Its folder in adapters/brokers. Null where the owner places the orders. */
  adapter: string | null;
  /** Its twin with real money, which `init --live` makes. */
  live: string | null;
  /** Null for any. */
  currency: string | null;
  listings: "us" | "any";
  /** Whether a fraction of a share may have a limit, and how many places of one it takes. */
  limitOnFraction: boolean;
  quantityPlaces: number;
  /** It lists each movement of cash, so a difference is a row that is late, and no transfer. */
  listsCash: boolean;
  /** The owner can pick, in the broker's app, which lots a sale takes. */
  picksLots: boolean;
  /** A buy can carry its stop, which starts when all of it has filled. */
  attachesStops: boolean;
  /** It refuses a buy while a sell of that symbol works, a stop included, and the reverse. */
  oneSideAtATime: boolean;
}

/** A broker that the table does not know is real money, and is given the least room. */
const UNKNOWN: Omit<Venue, "name"> = {
  title: "The broker",
  money: "real",
  books: "broker",
  approval: "signature",
  adapter: null,
  live: null,
  currency: "USD",
  listings: "us",
  limitOnFraction: false,
  quantityPlaces: 6,
  listsCash: false,
  picksLots: false,
  attachesStops: false,
  oneSideAtATime: false,
};

const ANY_ORDER = { currency: null, listings: "any", limitOnFraction: true, quantityPlaces: 12 } as const;

const ALPACA = {
  title: "Alpaca",
  adapter: "alpaca",
  quantityPlaces: 9,
  listsCash: true,
  attachesStops: true,
  oneSideAtATime: true,
};

/** Each row says how its venue differs from an unknown one. */
const VENUES: Record<string, Partial<Venue>> = {
  paper: { ...ANY_ORDER, money: "pretend", books: "desk", approval: "yes", adapter: "paper", attachesStops: true },
  manual: { ...ANY_ORDER, books: "owner", approval: "yes" },
  robinhood: { title: "Robinhood", adapter: "robinhood", picksLots: true },
  alpaca: { ...ALPACA, money: "pretend", approval: "yes", live: "alpaca-live" },
  "alpaca-live": ALPACA,
};

export const VENUE_NAMES = Object.keys(VENUES);

const rows = new Map(Object.entries(VENUES).map(([name, row]) => [name, { ...UNKNOWN, ...row, name }]));

export const venueOf = (name: string): Venue => rows.get(name) ?? { ...UNKNOWN, name };

/** What `init --broker` offers. A twin with real money is asked for with `--live`. */
export const BROKER_NAMES = VENUE_NAMES.filter((name) => !VENUE_NAMES.some((other) => venueOf(other).live === name));

export const venueLists = ({ listings }: Venue, symbol: string): boolean =>
  listings === "any" || listingOf(symbol)?.calendar === "us";

export function moneyKind(name: string): "paper" | "manual" | "real" {
  const { money, books } = venueOf(name);
  return money === "pretend" ? "paper" : books === "owner" ? "manual" : "real";
}

/** A broker sells the oldest shares first, whatever the owner would rather count. */
export const lotMethodOf = ({ books }: Venue, wanted: LotMethod): LotMethod => (books === "broker" ? "fifo" : wanted);
