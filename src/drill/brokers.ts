import { alpacaClient } from "../adapters/brokers/alpaca/client.ts";
import { alpacaOver } from "../adapters/brokers/alpaca/connect.ts";
import { robinhoodOver } from "../adapters/brokers/robinhood/connect.ts";
import type { Desk } from "../desk/desk.ts";
import type { Broker } from "../desk/ports/broker.ts";
import type { Custodian } from "../desk/ports/custodian.ts";
import { alpacaWire } from "./wires/alpaca.ts";
import type { Line } from "./wires/line.ts";
import { robinhoodWire } from "./wires/robinhood.ts";
import type { House, World } from "./world.ts";

/** One real adapter, over its broker's simulated wire. */
interface DrilledBroker {
  /** Its row of the venue table, with real money. */
  venue: string;
  house: House;
  connect(world: World, line: Line, desk: Pick<Desk, "settings" | "clock" | "prices" | "research">): Ports;
}

interface Ports {
  broker: Broker;
  custodian: Custodian;
}

const KEYS = { id: "drill", secret: "drill" };

export const BROKERS = {
  robinhood: {
    venue: "robinhood",
    house: { lends: false, refusesOpposed: false, adjustsStops: false, listsCash: false },
    connect: (world, line, desk) => robinhoodOver(robinhoodWire(world, line), desk),
  },
  alpaca: {
    venue: "alpaca-live",
    house: { lends: true, refusesOpposed: true, adjustsStops: true, listsCash: true },
    connect: (world, line, { settings, clock, prices }) =>
      alpacaOver(
        alpacaClient(alpacaWire(world, line), "http://drill.invalid", async () => KEYS, clock),
        { settings, clock, deskPrices: () => prices },
      ),
  },
} satisfies Record<string, DrilledBroker>;

export type BrokerName = keyof typeof BROKERS;

/** With none named, odd seeds are Robinhood's and even ones Alpaca's. */
export const brokerOf = (seed: number, named?: BrokerName): BrokerName => named ?? (seed % 2 ? "robinhood" : "alpaca");
