import type { DeskState } from "../../domain/desk-state.ts";
import type { Settings } from "../../domain/settings/settings.ts";
import type { Broker } from "./broker.ts";
import type { Clock } from "./clock.ts";
import type { Custodian } from "./custodian.ts";
import type { Prices } from "./prices.ts";
import type { Research } from "./research.ts";
import type { Store } from "./store.ts";

/** What a broker's adapter is given. `prices` and `research` serve what the broker lacks. */
export interface Surroundings {
  settings: Settings;
  clock: Clock;
  /** The user's config folder, for its login. */
  config: Store;
  read(): Promise<DeskState>;
  prices: Prices;
  /** The prices that the desk goes by in the end, with its own assets. */
  deskPrices(): Prices;
  research: Research;
}

/** The ports that one broker serves. A venue whose broker keeps the books needs a custodian. */
export interface Connection {
  broker: Broker;
  custodian?: Custodian;
  prices?: Prices;
  research?: Research;
}

/** What each folder of adapters/brokers exports from its connect.ts. It asks the network nothing yet. */
export type Connect = (surroundings: Surroundings) => Connection;
