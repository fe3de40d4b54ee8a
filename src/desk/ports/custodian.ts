import type { Balances, BrokerLot, DeclaredDividend } from "../../domain/orders/balances.ts";
import type { Text } from "../../domain/words/phrase.ts";

/** What stands between the desk and trading, as far as the broker can say without changing anything. */
export interface Inspection {
  accountId: string;
  /** Whether every order waits for a tap in the broker's own app. Null when it does not say. */
  inAppApproval: boolean | null;
  /** Changes in the broker's tools that cost data, but do not stop trading. */
  lostTools: Text[];
  /** Symbols in the owner's other accounts, which can be researched and never traded. */
  elsewhere: string[];
}

/** The side of a real broker that holds the money, and so has the last word on what the account holds. */
export interface Custodian {
  /** The one account that the desk may trade. Rejects when nothing can safely be traded. */
  accountId(): Promise<string>;
  statement(): Promise<Balances>;
  /** Empty where the broker does not know each lot's cost and date. */
  lots(symbol: string): Promise<BrokerLot[]>;
  dividends(symbols: string[]): Promise<DeclaredDividend[]>;
  /** The symbols of the broker's lists that desk.md names, to be screened with the watchlist. */
  screenSymbols(): Promise<string[]>;
  inspect(): Promise<Inspection>;
}
