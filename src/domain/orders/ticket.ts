import type { SalePreview } from "../ledger/sale-preview.ts";
import type { CalendarName } from "../market/bars.ts";
import type { Currency } from "../money/currency.ts";
import type { DecimalText } from "../money/decimal.ts";
import type { Maybe } from "../money/unknown.ts";
import type { Assertion } from "../passkey.ts";
import type { Trail } from "../strategy/stops.ts";
import type { Instant } from "../time.ts";
import type { Text } from "../words/phrase.ts";
import type { Ladder } from "./mandate.ts";
import type { OrderTerms } from "./order.ts";

/** What the broker says of an order before it is placed. Both are shown unchanged. */
export interface Review {
  alerts: Text[];
  disclosure: string | null;
}

/** What an order does to the whole account, in its base currency. The betas leave out what is `unmeasured`. */
export interface RiskImpact {
  currency: Currency;
  beta: { before: number | null; after: number | null };
  unmeasured: string[];
  lossToStops: { before: Maybe; after: Maybe };
}

/**
 * The preview card. It never changes and works once. On a buy, `stop` is the protective stop that follows the fill;
 * a ticket of type `stop` protects a holding.
 */
export interface Ticket extends OrderTerms {
  id: string;
  createdAt: Instant;
  expiresAt: Instant;
  /** The account and the fingerprint of the rules that it was made under. */
  accountId: string;
  rules: string;
  /** Null for the owner's own proposal. */
  runId: string | null;
  strategy: string | null;
  ladder: Ladder | null;
  /** Which rung of the ladder this is, from 0. */
  rung: number;
  /** Of the prices, `estimatedCost` and `atRisk`. */
  currency: Currency;
  calendar: CalendarName;
  quote: Maybe;
  /** For a sell, the proceeds. */
  estimatedCost: Maybe;
  weightAfter: number | null;
  /** Of every share that the stop will cover. */
  atRisk: Maybe;
  /** The shares under the holding's stop once this has filled, and where that stop is now. Null with no stop. */
  stopCovers: Maybe;
  stopBefore: Maybe;
  /** The rule by which the desk may then raise that stop, with no new ticket. */
  trail?: Trail;
  /** The id that it shares with the other orders of a rebalancing. */
  basket: string | null;
  /** Base currency that must be changed to pay for it. */
  exchange: { amount: DecimalText; currency: Currency; toAmount: DecimalText; rate: DecimalText } | null;
  sale: SalePreview | null;
  /** A basket has one for all its tickets. */
  impact?: RiskImpact;
  rationale: Text;
  dissent: Text[];
  warnings: Text[];
  review: Review | null;
  /** The ticket that this smaller one was offered in place of. Only one of them can be approved. */
  replaces?: string;
}

/** How the owner said yes. A signature over several tickets `covers` their ids. */
export type Consent =
  | { method: "terminal" | "form" }
  | { method: "signature"; signature: string; covers?: string[] }
  | { method: "passkey"; assertion: Assertion; covers?: string[] };
