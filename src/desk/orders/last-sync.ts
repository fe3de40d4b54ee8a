import type { Entry } from "../../domain/entry.ts";
import type { OrderReport } from "../../domain/orders/activity.ts";
import type { Text } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";
import type { BrokerAccount } from "../ports/broker.ts";

export interface Synced {
  broker: BrokerAccount | null;
  outside: OrderReport[];
  booked: Entry[];
  problems: Text[];
}

export const noSync = (): Synced => ({ broker: null, outside: [], booked: [], problems: [] });

const lastSyncs = new WeakMap<Desk, Synced>();

export function noteSync(desk: Desk, synced: Synced): Synced {
  lastSyncs.set(desk, synced);
  return synced;
}

/** What this process last heard from the broker. A look at the account goes by it, and never asks again. */
export const lastSyncOf = (desk: Desk): Synced => lastSyncs.get(desk) ?? noSync();
