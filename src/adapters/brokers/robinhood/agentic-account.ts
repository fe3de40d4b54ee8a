import type { Clock } from "../../../desk/ports/clock.ts";
import { failed } from "../../../domain/errors.ts";
import { Decimal } from "../../../domain/money/decimal.ts";
import { type Balances, masked } from "../../../domain/orders/balances.ts";
import { joined, phrase } from "../../../domain/words/phrase.ts";
import { ourSymbol } from "../us-symbols.ts";
import type { Client } from "./client.ts";
import { TOOLS } from "./tools.ts";

export interface AgenticAccount {
  /** Its number. Rejects when there is none, or when a tool that trading rests on has changed. */
  id(): Promise<string>;
  statement(): Promise<Balances>;
  /** False on a server that has no such setting. */
  inAppApproval(): Promise<boolean>;
}

const LOOKS = 3;
const LOOK_AGAIN_MS = 1000;

async function findAccount(client: Client): Promise<string> {
  const [found, second] = (await client.call("get_accounts")).accounts.filter((account) => account.agentic_allowed);
  if (!found || second) {
    throw failed("NO_AGENTIC_ACCOUNT", phrase("robinhood.noAgentic", { several: Boolean(found) }));
  }
  if (found.state === "active") return found.account_number;
  throw failed(
    "ACCOUNT_INACTIVE",
    phrase("robinhood.inactive", { account: masked(found.account_number), state: found.state }),
  );
}

/** Null when the list of positions cannot be whole. Taken as it came, it would write off holdings and their stops. */
async function statementOf(client: Client, account_number: string): Promise<Balances | null> {
  const pages = await client.pages("get_equity_positions", { account_number });
  const { cash, equity_value, buying_power: power } = await client.call("get_portfolio", { account_number });
  const rows = pages.flatMap(({ positions }) => positions ?? []).filter(({ quantity }) => Number(quantity) !== 0);
  const hasGap = rows.length === 0 || pages.some(({ positions, next }) => positions === null && next);
  if ((hasGap && Number(equity_value) !== 0) || new Set(rows.map(({ symbol }) => symbol)).size < rows.length)
    return null;
  const short = rows.find(({ quantity }) => Number(quantity) < 0);
  if (short) throw failed("SHORT_POSITION", phrase("robinhood.short", { symbol: short.symbol }));
  return {
    cash,
    // The desk never borrows.
    buyingPower: power && Decimal.min(power.buying_power, power.unleveraged_buying_power).toString(),
    holdings: rows.map(({ symbol, quantity, average_buy_price }) => ({
      symbol: ourSymbol(symbol),
      quantity,
      averageCost: average_buy_price ?? null,
    })),
  };
}

/** The one account that Robinhood lets this agent trade. Every call names it, and no default is ever used. */
export function agenticAccount(client: Client, clock: Pick<Clock, "sleep">): AgenticAccount {
  let known: string | undefined;

  async function id(): Promise<string> {
    const changes = (await client.drift()).filter(({ tool }) => TOOLS[tool].vital).map(({ message }) => message);
    if (changes.length > 0)
      throw failed("TOOLS_CHANGED", phrase("robinhood.toolsChanged", { changes: joined("clauses", changes) }));
    known ??= await findAccount(client);
    return known;
  }

  /** A first fill can land between the positions and their value, so one odd look is not yet an error. */
  async function statement(): Promise<Balances> {
    for (let look = 1; look <= LOOKS; look++) {
      const found = await statementOf(client, await id());
      if (found) return found;
      await clock.sleep(LOOK_AGAIN_MS);
    }
    throw failed("BAD_REPLY", phrase("robinhood.positionsNotWhole"));
  }

  return {
    id,
    statement,
    async inAppApproval() {
      const tool = "get_trade_approval_setting";
      if ((await client.drift()).some((change) => change.tool === tool && change.missing)) return false;
      return (await client.call(tool, { account_number: await id() })).setting.human_must_approve_trades;
    },
  };
}
