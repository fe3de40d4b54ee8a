import { failed } from "../../../domain/errors.ts";
import { Decimal, dec } from "../../../domain/money/decimal.ts";
import type { Maybe } from "../../../domain/money/unknown.ts";
import { type Balances, masked } from "../../../domain/orders/balances.ts";
import { phrase } from "../../../domain/words/phrase.ts";
import { loginNeeded } from "../logins.ts";
import { type Client, isRefusal } from "./client.ts";
import * as replies from "./replies.ts";

/** It ends in the number that the owner knows. Resetting a paper account changes both parts. */
export const idOf = ({ id, account_number }: replies.AccountRow): string =>
  account_number ? `${id}:${account_number}` : id;

/** A coin or an option, which the desk does not keep. A fill names no class, so its symbol has to tell. */
export const isOtherAsset = (symbol: string, assetClass: string | null = null): boolean =>
  assetClass ? assetClass !== "us_equity" : /\/|\d{6}[CP]\d{8}$|^[A-Z]{3,}USD[TC]?$/.test(symbol);

/** The account, if it may be traded. A blocked one must not have a stop cancelled that could not be placed again. */
export async function tradableAccount(client: Client, isLive: boolean): Promise<replies.AccountRow> {
  const account = await client.get("/v2/account", replies.account).catch((error: unknown) => {
    throw isRefusal(error, 401, 403) ? loginNeeded(phrase("alpaca.keysRefused", { isLive })) : error;
  });
  const { status, currency } = account;
  const flags = ["trading_blocked", "account_blocked", "trade_suspended_by_user"] as const;
  const bars = [
    ...(status === "ACTIVE" || (status === "PAPER_ONLY" && !isLive) ? [] : [status.slice(0, 40)]),
    ...flags.filter((flag) => account[flag]),
    ...((currency ?? "USD") === "USD" ? [] : [`currency ${currency}`]),
  ];
  if (bars.length === 0) return account;
  throw failed("ACCOUNT_INACTIVE", phrase("alpaca.blocked", { account: masked(idOf(account)), bars }));
}

/** Alpaca's buying power is mostly a loan. */
export function spendable({ cash, buying_power, non_marginable_buying_power }: replies.AccountRow): Maybe {
  const powers = [buying_power, non_marginable_buying_power].flatMap((power) => power ?? []);
  return powers.length === 0 ? null : Decimal.max(0, Decimal.min(cash, ...powers)).toString();
}

export const signedQuantity = ({ qty, side }: replies.PositionRow): Decimal =>
  side === "short" ? dec(qty).abs().negated() : dec(qty);

export const readPositions = (client: Client): Promise<replies.PositionRow[]> =>
  client.get("/v2/positions", replies.positions);

export function balancesOf(account: replies.AccountRow, positions: replies.PositionRow[]): Balances {
  const held = positions.filter(({ qty }) => qty !== "0");
  const shares = held.filter(({ symbol, asset_class }) => !isOtherAsset(symbol, asset_class));
  const owed = held.filter((row) => !shares.includes(row) && signedQuantity(row).isNegative());
  if (new Set(shares.map(({ symbol }) => symbol)).size < shares.length)
    throw failed("BAD_REPLY", phrase("alpaca.unreadable", { where: "/v2/positions" }));
  return {
    cash: account.cash,
    buyingPower: spendable(account),
    holdings: shares.map((row) => ({
      symbol: row.symbol,
      quantity: signedQuantity(row).toString(),
      averageCost: row.avg_entry_price,
    })),
    problems: owed.map(({ symbol }) => phrase("alpaca.owesOption", { symbol })),
  };
}
