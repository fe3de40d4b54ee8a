import { type DecimalText, dec, type Numeric, sum } from "../money/decimal.ts";
import { minus, times } from "../money/unknown.ts";
import { phrase } from "../words/phrase.ts";
import type { BookEntryOf } from "./entries.ts";
import {
  addLot,
  type Lot,
  type Position,
  portion,
  restOfCost,
  scaledLots,
  setLots,
  shareOfCost,
  splitQuantity,
} from "./lots.ts";
import {
  type About,
  checkCurrency,
  fault,
  heldFor,
  noteTraded,
  type Posting,
  positionFor,
  positionOf,
  realize,
  release,
} from "./posting.ts";
import { rescaled, type Stakes, withPurchase } from "./stakes.ts";

function scalePrice({ books: { recordedPrices }, day }: Posting, symbol: string, to: Numeric, from: Numeric): void {
  const recorded = recordedPrices[symbol];
  if (recorded && recorded.day < day)
    recordedPrices[symbol] = { ...recorded, price: splitQuantity(recorded.price, to, from) };
}

export function split(posting: Posting, entry: About & { to: DecimalText; from: DecimalText }): void {
  const { symbol, to, from } = entry;
  const position = heldFor(posting, entry);
  if (!position) return;
  setLots(position, scaledLots(position.lots, to, from));
  position.stakes = rescaled(
    position.stakes,
    (shares) => splitQuantity(shares, to, from),
    (price) => splitQuantity(price, from, to),
  );
  position.splits = [...position.splits, { at: entry.effectiveAt, to, from }];
  const { shares } = posting.books.latest;
  const traded = shares[symbol];
  if (traded) shares[symbol] = splitQuantity(traded, to, from);
  scalePrice(posting, symbol, from, to);
}

export function addStockDividend(posting: Posting, entry: BookEntryOf<"stock-dividend">): void {
  const held = dec(posting.books.positions[entry.symbol]?.quantity ?? 0).abs();
  split(posting, { ...entry, to: held.plus(entry.quantity).toString(), from: held.toString() });
}

const reshaped = (
  { effectiveAt: at, seq }: About,
  { symbol, openedSeq, openedAt, reshapes }: Position,
): Position["reshapes"] => [...reshapes, { at, seq, of: { symbol, openedSeq, openedAt } }];

/** Puts lots, with their dates and costs, into the holding that succeeds `old`. */
function succeed(
  posting: Posting,
  entry: BookEntryOf<"spin-off" | "merger" | "rename">,
  old: Position,
  { symbol, lots, stakes }: { symbol: string; lots: Lot[]; stakes: Stakes },
): Position | undefined {
  const converted = entry.type === "rename" ? undefined : entry.converted;
  const about = { ...entry, symbol };
  const held = posting.books.positions[symbol]?.quantity;
  if (held && held.startsWith("-") !== old.quantity.startsWith("-")) {
    fault(posting, about, "NOT_HELD", phrase("fault.bothWays", { symbol, held, day: posting.day }));
    return undefined;
  }
  checkCurrency(posting, about, converted?.currency ?? old.currency);
  const position = positionFor(posting, about, converted?.currency ?? old.currency);
  for (const lot of lots.filter(({ quantity }) => quantity !== "0"))
    addLot(position, {
      ...lot,
      cost: dec(lot.cost)
        .times(converted?.rate ?? 1)
        .toString(),
    });
  for (const [name, stake] of Object.entries(stakes)) position.stakes = withPurchase(position.stakes, name, stake);
  position.broker ??= old.broker;
  if (!held && entry.type !== "spin-off") position.reshapes = reshaped(entry, old);
  const staysUnlisted = entry.type === "rename" || (entry.type === "merger" && old.instrument?.kind === "fund");
  if (!held && staysUnlisted && !entry.listed) position.instrument = old.instrument;
  if (entry.type !== "rename") noteTraded(posting, symbol, sum(lots.map(({ quantity }) => quantity)));
  return position;
}

/** The new shares are the owner's: no strategy chose them. */
export function spinOff(posting: Posting, entry: BookEntryOf<"spin-off">): void {
  const parent = heldFor(posting, entry);
  if (!parent) return;
  const share = entry.costShare ?? "0";
  const moved = parent.lots.map((lot) => shareOfCost(lot, share));
  const kept = dec(1).minus(share);
  setLots(
    parent,
    parent.lots.map((lot) => restOfCost(lot, share)),
  );
  parent.stakes = rescaled(
    parent.stakes,
    (shares) => shares,
    (price) => splitQuantity(price, kept, 1),
  );
  parent.reshapes = reshaped(entry, parent);
  scalePrice(posting, entry.symbol, kept, 1);
  succeed(posting, entry, parent, { symbol: entry.into, lots: scaledLots(moved, entry.to, entry.from), stakes: {} });
}

/** Takes `quantity` out of a holding. Gives the holding as it was, the lots that left, and the stakes in them. */
function surrender(
  posting: Posting,
  entry: About,
  quantity?: DecimalText,
): { old: Position; lots: Lot[] | null; stakes: Stakes } | undefined {
  const position = heldFor(posting, entry);
  if (!position) return undefined;
  const old = { ...position };
  const given = quantity === undefined ? old.quantity : old.quantity.startsWith("-") ? `-${quantity}` : quantity;
  if (quantity !== undefined) noteTraded(posting, entry.symbol, dec(given).negated());
  const lots = release(posting, entry, given);
  const stakes = Object.entries(old.stakes).flatMap(([name, stake]) => {
    const left = dec(stake.quantity).minus(position.stakes[name]?.quantity ?? 0);
    return left.isZero() ? [] : [[name, { ...stake, quantity: left.toString() }] as const];
  });
  return { old, lots, stakes: Object.fromEntries(stakes) };
}

export function merge(posting: Posting, entry: BookEntryOf<"merger">): void {
  const { into, quantity, received, amount } = entry;
  if (amount !== "0") checkCurrency(posting, entry, entry.currency);
  const given = surrender(posting, entry, quantity);
  if (!given) return;
  const { old, lots } = given;
  const share = !into ? "0" : amount === "0" ? "1" : (entry.costShare ?? "1");
  if (amount !== "0" || !into) {
    const sold = lots?.map((lot) => restOfCost(lot, share)) ?? null;
    realize(posting, entry, { cause: "merger", instrument: old.instrument, proceeds: amount, lots: sold });
  }
  if (!into || !lots) return;
  const perNewShare = dec(share)
    .times(quantity)
    .times(entry.converted?.rate ?? 1);
  succeed(posting, entry, old, {
    symbol: into,
    lots: scaledLots(
      lots.map((lot) => shareOfCost(lot, share)),
      received,
      quantity,
    ),
    stakes: rescaled(
      given.stakes,
      (shares) => splitQuantity(shares, received, quantity),
      (price) => splitQuantity(price, perNewShare, received),
    ),
  });
}

export function rename(posting: Posting, entry: BookEntryOf<"rename">): void {
  const { symbol, into } = entry;
  const { positions, recordedPrices, lastStopOut } = posting.books;
  const isNew = !positions[into];
  const given = surrender(posting, entry);
  if (!given?.lots) return;
  const { old, lots, stakes } = given;
  const position = succeed(posting, entry, old, { symbol: into, lots, stakes });
  if (position && isNew) {
    const { splits, lastTradeDay, lastDividendDay } = old;

    Object.assign(position, { splits, lastTradeDay, lastDividendDay });
  }
  const { shares } = posting.books.latest;
  if (shares[symbol]) noteTraded(posting, into, shares[symbol]);
  delete shares[symbol];
  if (recordedPrices[symbol]) recordedPrices[into] ??= recordedPrices[symbol];
  if (lastStopOut[symbol]) lastStopOut[into] ??= lastStopOut[symbol];
}

/** What is paid after the last share has gone has no cost left to lower, and is all gain. */
export function returnCapital(posting: Posting, entry: BookEntryOf<"return-of-capital">): void {
  const { amount, rate } = entry;
  const position = positionOf(posting, entry.symbol);
  const cause = "return-of-capital";
  const instrument = position?.instrument ?? null;
  if (!position || position.quantity.startsWith("-")) {
    realize(posting, entry, { cause, instrument, proceeds: amount, lots: [] });
    return;
  }
  checkCurrency(posting, entry, entry.currency);
  let [cash, shares] = [amount, position.quantity];
  const lots = position.lots.map((lot) => {
    const paid = portion(cash, lot.quantity, shares);
    [cash, shares] = [dec(cash).minus(paid).toString(), dec(shares).minus(lot.quantity).toString()];
    if (dec(paid).lessThan(lot.cost))
      return { ...lot, cost: dec(lot.cost).minus(paid).toString(), baseCost: minus(lot.baseCost, times(paid, rate)) };
    realize(posting, entry, { cause, instrument, proceeds: paid, lots: [lot] });
    return { ...lot, cost: "0", baseCost: "0" };
  });
  setLots(position, lots);
}
