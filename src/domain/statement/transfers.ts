import { type Decimal, ZERO } from "../money/decimal.ts";
import { formatPrice } from "../money/format.ts";
import { shellWord } from "../text.ts";
import { phrase } from "../words/phrase.ts";
import { sharesMoved } from "./holdings.ts";
import { lastAction, type Scene, type Settled } from "./scene.ts";
import { isImported, type Move, POSITIONS } from "./statement.ts";

/** How long shares may be on their way between two brokers. */
export const TRANSFER_DAYS = 21;

/** Shares that leave one of the desk's accounts and arrive in another never left the desk. `change` is negative if they leave. */
export function ownTransfer(scene: Scene, symbol: string, change: Decimal, broker?: string): Settled | undefined {
  const type = change.isNegative() ? "opening" : "removal";
  const of = lastAction(
    scene,
    TRANSFER_DAYS,
    (entry) =>
      entry.type === type &&
      entry.symbol === symbol &&
      (type === "removal" || (isImported(entry) && entry.source !== POSITIONS)) &&
      change.abs().equals(entry.quantity),
  );
  if (!of) return undefined;
  const sides = [scene.holdings.accountOf(of.entry), broker ?? scene.account];
  const [fromBroker, to] = change.isNegative() ? sides.reverse() : sides;
  // Shares can move only if the books hold them without the arrival that this row explains.
  const undone = of.held ? sharesMoved(of.entry).negated() : ZERO;
  if (scene.holdings.quantity(symbol).plus(undone).lessThan(change.abs())) return undefined;
  return {
    facts: [],
    amends: {
      of,
      fact: { type: "transfer", symbol, quantity: change.abs().toString(), fromBroker, broker: to ?? of.entry.source },
      shares: [[symbol, undone]],
    },
  };
}

/** `net` is what the day's rows for one symbol bring. */
export function settleTransfer(scene: Scene, { symbol, price, currency, instrument }: Move, net: Decimal): Settled {
  if (net.isZero()) return { reason: phrase("import.noChange"), harmless: true };
  const quantity = net.abs().toString();
  const own = ownTransfer(scene, symbol, net);
  if (own) return own;
  if (net.isNegative()) return { facts: [{ type: "removal", symbol, quantity }] };
  if (price === null)
    return { reason: phrase("import.noCost", { quantity, symbol, word: shellWord(symbol), day: scene.day }) };
  return {
    facts: [{ type: "opening", symbol, quantity, price, currency, rate: null, ...(instrument && { instrument }) }],
    warning: phrase("import.arriveAtPrice", { quantity, symbol, price: `${formatPrice(price)} ${currency}` }),
  };
}
