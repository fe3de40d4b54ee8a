import type { Balances, BrokerLot, DeclaredDividend } from "../../domain/orders/balances.ts";
import type { Text } from "../../domain/words/phrase.ts";
import type { Login } from "./login.ts";

/** What stands between the desk and trading, as far as the broker can say without changing anything. */
export interface Inspection {
  accountId: string;
  /** The account, in a sentence. */
  about: Text;
  /** What `doctor` says that is this broker's own. */
  checks: { name: string; status: "ok" | "warning" | "problem"; detail: Text }[];
}

/** The side of a real broker that holds the money, and so has the last word on what the account holds. */
export interface Custodian {
  /** The one account that the desk may trade. Rejects when nothing can safely be traded. */
  accountId(): Promise<string>;
  statement(): Promise<Balances>;
  /** Empty where the broker does not know each lot's cost and date. */
  lots(symbol: string): Promise<BrokerLot[]>;
  /** From a broker that does not list what it pays, to tell a dividend by. */
  dividends?(symbols: string[]): Promise<DeclaredDividend[]>;
  /** The symbols of the broker's lists that desk.md names, to be screened with the watchlist. */
  screenSymbols?(): Promise<string[]>;
  inspect(): Promise<Inspection>;
  login?: Login;
}
