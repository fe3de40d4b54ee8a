import type { Account } from "./account.ts";
import type { Dice } from "./dice.ts";
import type { Faults } from "./faults.ts";
import type { Market } from "./market.ts";

/** Everything outside the desk, for one seed. */
export interface World {
  dice: Dice;
  faults: Faults;
  market: Market;
  account: Account;
  /** Only in a replay, so that other runs spend nothing on words. */
  tell?: (who: "owner" | "desk" | "broker" | "market" | "fault" | "auditor", what: string) => void;
}
