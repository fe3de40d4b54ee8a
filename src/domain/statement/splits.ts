import { ratioNear } from "../market/splits.ts";
import { type Decimal, dec } from "../money/decimal.ts";
import { shellWord } from "../text.ts";
import { phrase } from "../words/phrase.ts";
import { lacking, type MoveRow, netOf, type Scene, type Settled } from "./scene.ts";

/** More new shares than this for each one held is a split, whatever the broker calls it. */
const LARGEST_STOCK_DIVIDEND = 0.24;

/** `after` for `before`, in small whole numbers where there are such. */
export function ratioOf(after: Decimal, before: Decimal): { to: string; from: string } {
  const [to = after, from = before] = after.dividedBy(before).toFraction(1000);
  return before.times(to).equals(after.times(from))
    ? { to: to.toString(), from: from.toString() }
    : { to: after.abs().toString(), from: before.abs().toString() };
}

/** A statement gives the shares that one account gained. The ratio which follows from that holds for every account. */
export function settleSplit(scene: Scene, symbol: string, rows: MoveRow[]): Settled {
  const { holdings, account, prices, day } = scene;
  const held = holdings.quantityAt(account, symbol);
  const surrendered = netOf(rows.filter(({ move }) => move.quantity.startsWith("-"))).negated();
  const net = netOf(rows);
  if (!held.isNegative() && surrendered.greaterThan(held)) return lacking(scene, symbol, surrendered.minus(held));
  const isHalf = surrendered.isZero() && rows.some(({ move }) => move.called === "reverse") && !held.isNegative();
  const listed = prices.splitNear(symbol, day);
  const fitsListed = listed && held.times(listed.to).dividedBy(listed.from).minus(net).abs().lessThan(1);
  if (isHalf && !fitsListed) return { reason: phrase("import.halfReverseSplit", { word: shellWord(symbol), day }) };
  if (held.isZero()) return lacking(scene, symbol, null);
  const after = isHalf ? net : held.plus(net);
  const factor = after.dividedBy(held);
  if (!factor.greaterThan(0)) return { reason: phrase("import.splitToNothing", { symbol }) };
  const isDividend = rows.every(({ move }) => move.called === "dividend");
  if (isDividend && factor.greaterThan(1) && factor.lessThan(dec(LARGEST_STOCK_DIVIDEND).plus(1)))
    return { facts: [{ type: "stock-dividend", symbol, quantity: net.abs().toString() }] };
  // A broker rounds the new quantity, commonly to four places.
  const isUsual = ratioNear(factor.toNumber(), 1e-4 / Math.abs(after.toNumber()) + 1e-9, 20) !== null;
  const odd = { symbol, held: held.toString(), after: after.toString() };
  return {
    facts: [{ type: "split", symbol, ...ratioOf(after, held) }],
    warning: isUsual || fitsListed ? undefined : phrase("import.oddSplit", odd),
  };
}
