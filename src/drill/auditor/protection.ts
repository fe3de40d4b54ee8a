import { type Account, sharesOf, sumOf, workingOrders } from "../account.ts";
import { sharesSince } from "../market.ts";
import type { World } from "../world.ts";

/** Whole shares that neither a stop nor a sale at market covers. */
export function bareShares(account: Account, symbol: string, covers = ["stop", "market"]): number {
  const sells = workingOrders(account).filter(
    (order) => order.symbol === symbol && order.side === "sell" && covers.includes(order.type),
  );
  return Math.floor(sharesOf(account, symbol) - sumOf(sells, ({ left }) => left));
}

/** When anything last happened to a symbol at the broker. */
export const lastChange = ({ orders }: Account, symbol: string): number =>
  Math.max(
    0,
    ...orders.map((order) => (order.symbol === symbol ? (order.ended?.at ?? order.executions.at(-1)?.at ?? 0) : 0)),
  );

/** Whether a buy of the desk's has filled since the symbol was last not held at all. In a tie, sales come first. */
export function holdsWhatTheDeskBought({ account, market }: World, symbol: string): boolean {
  const moves = account.orders
    .filter((order) => order.symbol === symbol)
    .flatMap(({ side, clientId, executions }) =>
      executions.map(({ at, quantity }) => ({
        at,
        side,
        clientId,
        quantity: quantity * sharesSince(market, symbol, at),
      })),
    )
    .sort((a, b) => a.at - b.at || b.side.localeCompare(a.side));
  let held = sharesOf(account, symbol);
  for (const { side, clientId, quantity } of moves.reverse()) {
    if (held === 0) return false;
    if (side === "buy" && clientId) return true;
    held += side === "buy" ? -quantity : quantity;
  }
  return false;
}
