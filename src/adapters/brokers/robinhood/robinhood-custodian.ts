import type { Custodian, Inspection } from "../../../desk/ports/custodian.ts";
import { badInput, causeOf } from "../../../domain/errors.ts";
import { masked } from "../../../domain/orders/balances.ts";
import type { Settings } from "../../../domain/settings/settings.ts";
import { didYouMean } from "../../../domain/text.ts";
import { isDay } from "../../../domain/time.ts";
import { joined, phrase, sentences } from "../../../domain/words/phrase.ts";
import { isListed, ourSymbol, theirSymbol } from "../us-symbols.ts";
import type { AgenticAccount } from "./agentic-account.ts";
import type { Client } from "./client.ts";
import { fundamentalsOf } from "./robinhood-research.ts";
import { TOOLS } from "./tools.ts";

/** A scan can match thousands. Its own order says which come first. */
const MOST_FROM_A_LIST = 100;

function idNamed(kind: "watchlist" | "scan", name: string, lists: [name: string, id: string][]): string {
  const id = lists.find(([title]) => title.trim().toLowerCase() === name.toLowerCase())?.[1];
  if (id) return id;
  const titles = lists.map(([title]) => title);
  throw badInput(
    "UNKNOWN_LIST",
    sentences(phrase("robinhood.noList", { isScan: kind === "scan", name }), didYouMean(name, titles)),
  );
}

async function watchlistSymbols(client: Client, name: string): Promise<string[]> {
  const lists = (await client.call("get_watchlists")).watchlists;
  const list_id = idNamed(
    "watchlist",
    name,
    lists.map(({ display_name, id }) => [display_name, id]),
  );
  const { items } = await client.call("get_watchlist_items", { list_id });
  return items.flatMap(({ object_type, symbol }) => (object_type === "instrument" && symbol) || []);
}

async function scanSymbols(client: Client, name: string): Promise<string[]> {
  const { scans } = await client.call("get_scans");
  const scan_id = idNamed(
    "scan",
    name,
    scans.map((scan) => [scan.title, scan.scan_id]),
  );
  const { results } = (await client.call("run_scan", { scan_id })).result;
  return results.flatMap(({ instrument_type, ticker }) => (instrument_type === "EQUITY" ? ticker : []));
}

async function heldElsewhere(client: Client): Promise<string[]> {
  const { accounts } = await client.call("get_accounts");
  const others = accounts.filter(({ agentic_allowed, state }) => !agentic_allowed && state === "active");
  const pages = await Promise.all(
    others.map(({ account_number }) => client.pages("get_equity_positions", { account_number })),
  );
  const rows = pages.flat().flatMap(({ positions }) => positions ?? []);
  return [...new Set(rows.flatMap(({ symbol, quantity }) => (Number(quantity) > 0 ? ourSymbol(symbol) : [])))];
}

async function screenSymbols(client: Client, settings: Settings["broker"]): Promise<string[]> {
  const lists = await Promise.all([
    ...(settings.watchlists ?? []).map((name) => watchlistSymbols(client, name)),
    ...(settings.scans ?? []).map((name) => scanSymbols(client, name)),
    ...(settings.otherAccounts ? [heldElsewhere(client)] : []),
  ]);
  return [...new Set(lists.flatMap((list) => list.map(ourSymbol).filter(isListed).slice(0, MOST_FROM_A_LIST)))];
}

type Check = Inspection["checks"][number];

async function listsCheck(client: Client, settings: Settings["broker"]): Promise<Check> {
  const name = "broker lists";
  if (!settings.watchlists?.length && !settings.scans?.length && !settings.otherAccounts)
    return { name, status: "ok", detail: phrase("robinhood.noLists") };
  return screenSymbols(client, settings).then(
    ({ length: count }): Check => ({ name, status: "ok", detail: phrase("robinhood.toScreen", { count }) }),
    (error: unknown): Check => ({ name, status: "problem", detail: causeOf(error) }),
  );
}

async function toolsCheck(client: Client): Promise<Check> {
  const name = "broker tools";
  const lost = (await client.drift()).filter(({ tool, missing }) => !(missing && TOOLS[tool].optional));
  const changes = joined(
    "clauses",
    lost.map(({ message }) => message),
  );
  return lost.length > 0
    ? { name, status: "warning", detail: phrase("robinhood.lostTools", { changes }) }
    : { name, status: "ok", detail: phrase("robinhood.toolsFit") };
}

async function tapCheck(account: AgenticAccount): Promise<Check> {
  const name = "in-app approval";
  const isOn = await account.inAppApproval().catch(() => null);
  return isOn === false
    ? { name, status: "ok", detail: phrase("robinhood.noTap") }
    : { name, status: "warning", detail: phrase("robinhood.tap", { isKnown: isOn === true }) };
}

export function robinhoodCustodian(client: Client, account: AgenticAccount, settings: Settings["broker"]): Custodian {
  const fundamentals = fundamentalsOf(client);
  return {
    accountId: account.id,
    statement: account.statement,
    async lots(symbol) {
      const asked = { account_number: await account.id(), symbol: theirSymbol(symbol) };
      return (await client.pages("get_equity_tax_lots", asked))
        .flatMap(({ tax_lots }) => tax_lots)
        .flatMap(({ quantity, cost_per_share: price, open_date: acquired }) =>
          price && acquired && isDay(acquired) ? { quantity, price, acquired } : [],
        );
    },
    async dividends(symbols) {
      return (await Promise.all(symbols.map(fundamentals))).flatMap((row) =>
        row?.dividend_per_share
          ? { symbol: ourSymbol(row.symbol), perShare: row.dividend_per_share, payDay: row.payable_date ?? null }
          : [],
      );
    },
    screenSymbols: () => screenSymbols(client, settings),
    async inspect() {
      const accountId = await account.id();
      const elsewhere = await heldElsewhere(client).catch(() => []);
      return {
        accountId,
        about: sentences(
          phrase("robinhood.account", { account: masked(accountId) }),
          elsewhere.length > 0 && phrase("robinhood.elsewhere", { count: elsewhere.length }),
        ),
        checks: [await toolsCheck(client), await listsCheck(client, settings), await tapCheck(account)],
      };
    },
  };
}
