import type { Connect, Connection, Surroundings } from "../../../desk/ports/connection.ts";
import type { Login } from "../../../desk/ports/login.ts";
import { phrase } from "../../../domain/words/phrase.ts";
import { loginStore } from "../../store/login-store.ts";
import { agenticAccount } from "./agentic-account.ts";
import { robinhoodClient, type Wire } from "./client.ts";
import type { Grants } from "./grant.ts";
import { grantsFor } from "./grant.ts";
import { mcpWire } from "./mcp-wire.ts";
import { robinhoodBroker } from "./robinhood-broker.ts";
import { robinhoodCustodian } from "./robinhood-custodian.ts";
import { robinhoodPrices } from "./robinhood-prices.ts";
import { robinhoodResearch } from "./robinhood-research.ts";

/** The four ports that Robinhood serves, over one connection. */
export function robinhoodOver(
  wire: Wire,
  { settings, clock, prices, research }: Pick<Surroundings, "settings" | "clock" | "prices" | "research">,
): Required<Connection> {
  const client = robinhoodClient(wire, clock);
  const account = agenticAccount(client, clock);
  return {
    broker: robinhoodBroker(client, account),
    custodian: robinhoodCustodian(client, account, settings.broker),
    prices: robinhoodPrices(client, prices),
    research: robinhoodResearch(client, research),
  };
}

const robinhoodLogin = (grants: Grants): Login => ({
  async begin({ say, visit }) {
    const { logIn } = await import("./login.ts");
    await logIn(grants, (address) => {
      say(phrase("robinhood.giveConsent"));
      visit(address);
    });
  },
  end: async () => ({ loggedOut: await grants.forget(), advice: phrase("robinhood.disconnect") }),
  whereKept: grants.whereKept,
});

export const connect: Connect = (surroundings) => {
  const grants = grantsFor(loginStore(surroundings.config), surroundings.settings.broker.url);
  const ports = robinhoodOver(mcpWire(grants, surroundings.clock), surroundings);
  return { ...ports, custodian: { ...ports.custodian, login: robinhoodLogin(grants) } };
};
