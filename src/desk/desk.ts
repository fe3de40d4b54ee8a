import type { Settings } from "../domain/settings/settings.ts";
import type { Venue } from "../domain/trading/venue.ts";
import type { Text } from "../domain/words/phrase.ts";
import type { Journal } from "./journal/journal.ts";
import type { Analysts } from "./ports/analysts.ts";
import type { Broker } from "./ports/broker.ts";
import type { Clock } from "./ports/clock.ts";
import type { Custodian } from "./ports/custodian.ts";
import type { Prices } from "./ports/prices.ts";
import type { Research } from "./ports/research.ts";
import type { Statements } from "./ports/statements.ts";
import type { Store } from "./ports/store.ts";

/** What every operation works on: one desk's settings, its journal and its ports. */
export interface Desk {
  /** The folder, for messages. Its files are reached through `store`. */
  dir: string;
  /** What its household calls it. */
  name: string;
  settings: Settings;
  venue: Venue;
  /** What a printed command needs after it to reach this desk on this date. */
  flags: string;
  store: Store;
  journal: Journal;
  clock: Clock;
  prices: Prices;
  research: Research;
  statements: Statements;
  /** Rejects at once when the model driver lacks its address or key. */
  analysts(driver: Settings["analysts"]): Promise<Analysts>;
  /** The files of one folder of the package's templates, by name. */
  templates(folder: string): Promise<Record<string, string>>;
  /** Null on a manual desk, whose owner places the orders. */
  broker: Broker | null;
  /** Only where the broker keeps the books. */
  custodian: Custodian | null;
  /** The user's config folder, for what must stay outside the desk: logins, the signing key and signatures. */
  config: Store;
  /** The other desks that `household` lists, to be read only. It rejects, by name, one that cannot be opened. */
  household(): Promise<Desk[]>;
  /** A new UUID. */
  newId(): string;
  /** Tells the owner something beside an operation's result. */
  notify(message: Text): void;
  /** Brings the views up to date. It never rejects: the change is already in the journal. */
  afterChange(): Promise<void>;
}
