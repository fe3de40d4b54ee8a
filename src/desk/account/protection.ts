import { heldQuantity } from "../../domain/ledger/books.ts";
import { isTraded } from "../../domain/ledger/lots.ts";
import type { DecimalText } from "../../domain/money/decimal.ts";
import { Decimal, sum } from "../../domain/money/decimal.ts";
import type { Maybe } from "../../domain/money/unknown.ts";
import type { OrderReport } from "../../domain/orders/activity.ts";
import { hasLostStop } from "../../domain/orders/mandate.ts";
import { isLive, isSuspended, type Order, unfilled } from "../../domain/orders/order.ts";
import { liveOrders, mandateFor } from "../../domain/orders/order-book.ts";
import { venueOf } from "../../domain/trading/venue.ts";
import type { Text } from "../../domain/words/phrase.ts";
import { phrase } from "../../domain/words/phrase.ts";
import type { AccountView } from "./read-account.ts";

/** `yours` is a stop on a manual desk, which the owner places. `none-needed` is the owner's word, or a target asset.
 * `selling` has every share in a limit sell, and so none under a stop. `mixed` is a household's, whose desks differ. */
export type Protection = "protected" | "yours" | "none-needed" | "selling" | "unprotected" | "mixed";

const workingSells = (
  { state, observed }: Pick<AccountView, "state" | "observed">,
  symbol: string,
): (Order | OrderReport)[] =>
  [...Object.values(state.orders.orders), ...observed.outside].filter(
    (order) =>
      order.symbol === symbol &&
      order.side === "sell" &&
      /^(working|partially-filled)$/.test(order.state) &&
      !isSuspended(order),
  );

/** A holding's stop, judged by what is working at the broker and not by what was planned. */
export function protectionOf(
  { state, observed, rules, account }: AccountView,
  symbol: string,
): { stop: Maybe; protection: Protection } {
  const position = state.books.positions[symbol];
  if (position && !isTraded(position)) return { stop: null, protection: "none-needed" };
  const mandate = mandateFor(state, symbol);
  const sells = workingSells({ state, observed }, symbol);
  const isByHand = venueOf(account.broker).books === "owner";
  const stops = sells.flatMap(({ stop }) => stop ?? []);
  const leaving = sum(sells.map(unfilled));
  const bare = heldQuantity(state.books, symbol).minus(leaving).greaterThanOrEqualTo(1);
  const stop = stops.length > 0 ? Decimal.max(...stops).toString() : null;
  const isCovered = sells.length > 0 && !bare;
  if (isCovered && sells.some(({ type }) => type !== "limit")) return { stop, protection: "protected" };
  if (mandate?.stop && isByHand) return { stop: mandate.stop, protection: "yours" };
  const isLost = position !== undefined && hasLostStop(state.orders.mandates, position);
  const exempt = mandate
    ? mandate.stop === null
    : !isLost && (isByHand || rules.targets.some((target) => target.symbol === symbol));
  return { stop, protection: exempt ? "none-needed" : isCovered ? "selling" : "unprotected" };
}

/** Each stop that stands under a holding, with the shares that it would sell. */
export function stopsOf(view: AccountView, symbol: string): { stop: DecimalText; quantity: DecimalText }[] {
  const { stop, protection } = protectionOf(view, symbol);
  if (!stop) return [];
  if (protection === "yours") return [{ stop, quantity: heldQuantity(view.state.books, symbol).toString() }];
  return workingSells(view, symbol).flatMap((order) =>
    order.stop ? { stop: order.stop, quantity: unfilled(order).toString() } : [],
  );
}

/** What to do about a holding that is unprotected. */
export function unprotectedWarning({ state, account }: AccountView, symbol: string): Text {
  const isFraction = venueOf(account.broker).books !== "owner" && heldQuantity(state.books, symbol).lessThan(1);
  return phrase(isFraction ? "account.fractionBare" : "account.unprotected", { symbol });
}

/** A broker lets a share be in one sell at a time, so those in a limit sell are out from under their stop. */
export function bareInSells(view: AccountView): { symbol: string; count: DecimalText }[] {
  const { state, observed, account } = view;
  if (venueOf(account.broker).books === "owner") return [];
  return [...liveOrders(state.orders), ...observed.outside.filter(isLive)]
    .filter(
      ({ side, type, symbol }) =>
        side === "sell" && type === "limit" && protectionOf(view, symbol).protection !== "none-needed",
    )
    .map((order) => ({ symbol: order.symbol, count: unfilled(order).toString() }));
}

export const unprotectedIn = (view: AccountView): string[] =>
  view.account.holdings
    .map(({ symbol }) => symbol)
    .filter((symbol) => protectionOf(view, symbol).protection === "unprotected");
