import { Decimal, type DecimalText } from "../../domain/money/decimal.ts";
import type { Maybe } from "../../domain/money/unknown.ts";
import { masked } from "../../domain/orders/balances.ts";
import { buyOf } from "../../domain/rulebook/buy.ts";
import { proposalOf } from "../../domain/rulebook/finding.ts";
import { capsExceeded } from "../../domain/rulebook/meters.ts";
import { tightestRoom } from "../../domain/rulebook/room.ts";
import { checkOrder } from "../../domain/rulebook/rulebook.ts";
import type { Spoken, Text } from "../../domain/words/phrase.ts";
import { spoken } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";
import { syncOrders } from "../orders/order-loop.ts";
import { unprotectedIn } from "./protection.ts";
import { type AccountView, accountToChange } from "./read-account.ts";

export interface CheckUp {
  account: string;
  equity: Maybe;
  cash: Maybe;
  buyingPower: Maybe;
  holdings: string[];
  capsExceeded: Text[];
  /** The most that the caps allow in a symbol not yet held, and the cap that sets it. Null when it cannot be worked out. */
  largestBuy: { amount: DecimalText; why: Text } | null;
  /** What stops every buy for now. */
  blockers: Text[];
  unprotected: string[];
}

/** Asks the rulebook itself, about one share of an imaginary symbol. */
function newPosition({ account, rules }: AccountView): Pick<CheckUp, "largestBuy" | "blockers"> {
  const order = proposalOf(account, {
    symbol: "NEW",
    side: "buy",
    quantity: "1",
    limit: "1",
    stop: "0.9999",
    byOwner: true,
  });
  const given = { account, rules, order, quote: { price: "1", ask: null, rate: "1", stale: false } };
  const buy = buyOf(given);
  const room = buy && tightestRoom(buy);
  const amount = Decimal.max(0, room?.amount ?? 0).toDecimalPlaces(2, Decimal.ROUND_FLOOR);
  const vetoes = checkOrder(given).findings.filter(({ outcome }) => outcome === "veto");
  return {
    largestBuy: room && { amount: amount.toString(), why: room.words() },
    blockers: vetoes.filter(({ code }) => code !== room?.code).map(({ message }) => message),
  };
}

/** Brings in a real account, and says how it stands against the caps. */
export async function checkUp(desk: Desk): Promise<Spoken<CheckUp>> {
  const view = await accountToChange(desk, [], await syncOrders(desk));
  await desk.afterChange();
  const { id, equity, cash, buyingPower, holdings } = view.account;
  return spoken({
    account: masked(id),
    equity,
    cash,
    buyingPower,
    holdings: holdings.map(({ symbol }) => symbol),
    capsExceeded: capsExceeded(view.account, view.rules),
    ...newPosition(view),
    unprotected: unprotectedIn(view),
  });
}
