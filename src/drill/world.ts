import type { Account } from "./account.ts";
import type { Dice } from "./dice.ts";
import type { Faults } from "./faults.ts";
import type { Market } from "./market.ts";

/** How one broker's exchange differs from another's. */
export interface House {
  /** It takes a buy beyond the cash. */
  lends: boolean;
  /** Opposite orders in one symbol cannot both stand, unless their limits are apart. */
  refusesOpposed: boolean;
  adjustsStops: boolean;
  /** Fees, transfers and dividends are rows of their own. Otherwise a fill holds its fee, and the rest is not listed. */
  listsCash: boolean;
}

/** Everything outside the desk, for one seed. */
export interface World {
  dice: Dice;
  faults: Faults;
  market: Market;
  account: Account;
  house: House;
  /** Robinhood may list orders without the sender's id. */
  showsClientIds: boolean;
  /** Only in a replay, so that other runs spend nothing on words. */
  tell?: (who: "owner" | "desk" | "broker" | "market" | "fault" | "auditor", what: string) => void;
}

/** What a story is mostly about. */
export const STYLES = [
  "orders",
  "orders",
  "orders",
  "orders",
  "orders",
  "trail",
  "trail",
  "plan",
  "plan",
  "ladder",
] as const;

export type Style = (typeof STYLES)[number];
