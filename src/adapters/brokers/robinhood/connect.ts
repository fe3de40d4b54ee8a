import type { Connect, Connection, Surroundings } from "../../../desk/ports/connection.ts";
import { agenticAccount } from "./agentic-account.ts";
import { robinhoodClient, type Wire } from "./client.ts";
import { grantsFor } from "./grant.ts";
import { mcpWire } from "./mcp-wire.ts";
import { robinhoodBroker } from "./robinhood-broker.ts";
import { robinhoodCustodian } from "./robinhood-custodian.ts";
import { robinhoodPrices } from "./robinhood-prices.ts";
import { robinhoodResearch } from "./robinhood-research.ts";

/** The four ports that Robinhood serves, over one connection. */
export function robinhoodOver(wire: Wire, { settings, clock, prices, research }: Surroundings): Required<Connection> {
  const client = robinhoodClient(wire, clock);
  const account = agenticAccount(client, clock);
  return {
    broker: robinhoodBroker(client, account),
    custodian: robinhoodCustodian(client, account, settings.broker),
    prices: robinhoodPrices(client, prices),
    research: robinhoodResearch(client, research),
  };
}

export const connect: Connect = (surroundings) =>
  robinhoodOver(
    mcpWire(grantsFor(surroundings.config, surroundings.settings.broker.url), surroundings.clock),
    surroundings,
  );
