import { heldQuantity } from "../../domain/ledger/books.ts";
import { Decimal, sum } from "../../domain/money/decimal.ts";
import type { Maybe } from "../../domain/money/unknown.ts";
import { isLive, unfilled } from "../../domain/orders/order.ts";
import { mandateFor } from "../../domain/orders/order-book.ts";
import { venueOf } from "../../domain/trading/venue.ts";
import type { AccountView } from "./read-account.ts";

/** `yours` is a stop on a manual desk, which the owner places. `none-needed` is the owner's word, or a target asset. */
export type Protection = "protected" | "yours" | "none-needed" | "unprotected";

/** A holding's stop, judged by what is working at the broker and not by what was planned. */
export function protectionOf(
  { state, observed, rules, account }: AccountView,
  symbol: string,
): { stop: Maybe; protection: Protection } {
  const mandate = mandateFor(state, symbol);
  const sells = [...Object.values(state.orders.orders), ...observed.outside].filter(
    (order) =>
      order.symbol === symbol &&
      order.side === "sell" &&
      isLive(order) &&
      order.state.match(/^(working|partially-filled)$/),
  );
  const isByHand = venueOf(account.broker).books === "owner";
  const stops = sells.flatMap(({ stop }) => stop ?? []);
  const leaving = sum(sells.filter(({ type }) => type !== "limit").map(unfilled));
  const bare = heldQuantity(state.books, symbol).minus(leaving).greaterThanOrEqualTo(1);
  const stop = stops.length > 0 ? Decimal.max(...stops).toString() : null;
  if (sells.length > 0 && !bare) return { stop, protection: "protected" };
  if (mandate?.stop && isByHand) return { stop: mandate.stop, protection: "yours" };
  const exempt = mandate ? mandate.stop === null : isByHand || rules.targets.some((target) => target.symbol === symbol);
  return { stop, protection: exempt ? "none-needed" : "unprotected" };
}

/** What to do about a holding that is unprotected. */
export function unprotectedWarning({ state, account }: AccountView, symbol: string): string {
  const advice =
    venueOf(account.broker).books !== "owner" && heldQuantity(state.books, symbol).lessThan(1)
      ? `Under one share can carry no stop: sell it, or accept that with "countersign protect ${symbol} --none".`
      : `Use "countersign protect ${symbol} --stop PRICE", or --none if it needs no stop.`;
  return `${symbol} is UNPROTECTED. ${advice}`;
}

export const unprotectedIn = (view: AccountView): string[] =>
  view.account.holdings
    .map(({ symbol }) => symbol)
    .filter((symbol) => protectionOf(view, symbol).protection === "unprotected");
