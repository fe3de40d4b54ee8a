import { Decimal, type DecimalText } from "../../domain/money/decimal.ts";
import { formatShare } from "../../domain/money/format.ts";
import { type Maybe, shareOf } from "../../domain/money/unknown.ts";
import { masked } from "../../domain/orders/balances.ts";
import { buyOf } from "../../domain/rulebook/buy.ts";
import { roomsOf } from "../../domain/rulebook/room.ts";
import { checkOrder } from "../../domain/rulebook/rulebook.ts";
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
  capsExceeded: string[];
  /** The most that the caps allow in a symbol not yet held, and the cap that sets it. Null when it cannot be worked out. */
  largestBuy: { amount: DecimalText; why: string } | null;
  /** What stops every buy for now. */
  blockers: string[];
  unprotected: string[];
}

function capsExceeded({ account: { holdings, equity, cash }, rules: { caps, targets } }: AccountView): string[] {
  if (!caps) return [];
  const targetOf = (symbol: string): string | undefined => targets.find((target) => target.symbol === symbol)?.weight;
  const heavy = holdings.flatMap(({ symbol, value }) => {
    const [weight, cap] = [shareOf(value, equity), targetOf(symbol) ?? caps.concentration];
    return weight !== null && weight > Number(cap)
      ? `${symbol} is ${formatShare(weight)} of equity, over its cap of ${formatShare(cap)}.`
      : [];
  });
  const [inCash, count] = [shareOf(cash, equity), holdings.filter(({ symbol }) => !targetOf(symbol)).length];
  return [
    ...heavy,
    ...(inCash !== null && inCash < Number(caps.cashBuffer)
      ? [`Cash is ${formatShare(inCash)} of equity, under the ${formatShare(caps.cashBuffer)} to be kept.`]
      : []),
    ...(count > caps.maxPositions ? [`You hold ${count} positions, over the cap of ${caps.maxPositions}.`] : []),
  ];
}

/** Asks the rulebook itself, about one share of an imaginary symbol. */
function newPosition({ account, rules }: AccountView): Pick<CheckUp, "largestBuy" | "blockers"> {
  const given = {
    ...{ account, rules, quote: { price: "1", ask: null, rate: "1", stale: false } },
    order: {
      ...({ symbol: "a new symbol", side: "buy", quantity: "1", limit: "1", stop: "0.9999", step: "1" } as const),
      ...{ strategy: null, byOwner: true, ladder: null, rung: 0, accountId: account.id },
    },
  };
  const buy = buyOf(given);
  const room = buy && roomsOf(buy).reduce((least, next) => (next.amount.lessThan(least.amount) ? next : least));
  const amount = Decimal.max(0, room?.amount ?? 0).toDecimalPlaces(2, Decimal.ROUND_FLOOR);
  const vetoes = checkOrder(given).findings.filter(({ outcome }) => outcome === "veto");
  return {
    largestBuy: room && { amount: amount.toString(), why: room.words() },
    blockers: vetoes.filter(({ code }) => code !== room?.code).map(({ message }) => message),
  };
}

/** Brings in a real account, and says how it stands against the caps. */
export async function checkUp(desk: Desk): Promise<CheckUp> {
  const view = await accountToChange(desk, [], await syncOrders(desk));
  await desk.afterChange();
  const { id, equity, cash, buyingPower, holdings } = view.account;
  return {
    ...{ account: masked(id), equity, cash, buyingPower, holdings: holdings.map(({ symbol }) => symbol) },
    ...{ capsExceeded: capsExceeded(view), ...newPosition(view), unprotected: unprotectedIn(view) },
  };
}
