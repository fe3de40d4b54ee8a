import { groupsOf } from "../groups.ts";
import type { LotMethod, PickedLot } from "../ledger/entries.ts";
import type { Position } from "../ledger/lots.ts";
import { type DecimalText, dec, sum, ZERO } from "../money/decimal.ts";
import type { Day } from "../time.ts";
import type { Outcome, TrialTrade } from "./tax-books.ts";
import type { TaxSale } from "./tax-sale.ts";
import { clearOf } from "./wash-sales.ts";

/** A sale that would realize a loss. Losses are positive. */
export interface Harvest {
  desk: string;
  symbol: string;
  quantity: DecimalText;
  /** The purchase dates to name. Null where the venue picks the lots. */
  lots: Day[] | null;
  loss: DecimalText;
  shortTerm: DecimalText;
  longTerm: DecimalText;
  /** What a recent purchase would wash of it, and the first day on which none would. */
  disallowed: DecimalText;
  clearOn: Day | null;
}

type Sell = (sale: Pick<TrialTrade, "quantity" | "lots" | "picked">) => Outcome;

const lossOf = (sales: readonly TaxSale[]): DecimalText =>
  sum(sales.flatMap(({ gain, disallowed }) => [gain ?? 0, dec(disallowed).negated()]))
    .negated()
    .plus(0)
    .toString();

/** A date is named when what was bought on it stands at a loss. */
function losingDates({ lots }: Position, unitValue: number): PickedLot[] {
  // Floats only pick the lots; no amount comes from them.
  return groupsOf(lots, ({ day }) => day)
    .filter(
      ([, bought]) =>
        bought.reduce((gain, lot) => gain + unitValue * Number(lot.quantity) - Number(lot.baseCost), 0) < 0,
    )
    .map(([day, bought]) => ({ day, quantity: sum(bought.map(({ quantity }) => quantity)).toString() }));
}

/** Where lots cannot be named, the shares that lose most when taken in the method's order. */
function losingStart({ lots, quantity }: Position, unitValue: number, method: LotMethod): DecimalText {
  if (method === "average") return quantity;
  const unitCost = (lot: Position["lots"][number]): number => Number(lot.cost) / Number(lot.quantity);
  let [shares, gain, best] = [ZERO, 0, { shares: ZERO, gain: 0 }];
  for (const lot of method === "highest" ? lots.toSorted((a, b) => unitCost(b) - unitCost(a)) : lots) {
    shares = shares.plus(lot.quantity);
    gain += unitValue * Number(lot.quantity) - Number(lot.baseCost);
    if (gain < best.gain) best = { shares, gain };
  }
  return best.shares.toString();
}

/** The sale of a holding that realizes the most loss, at `unitValue` a share in the base currency. */
export function harvestOf(position: Position, unitValue: number, method: LotMethod | null, sell: Sell): Harvest | null {
  if (position.baseCost === null) return null;
  const picked = method ? undefined : losingDates(position, unitValue);
  const quantity = method
    ? losingStart(position, unitValue, method)
    : sum(picked?.map((lot) => lot.quantity) ?? []).toString();
  if (quantity === "0") return null;
  const { sales, washes } = sell({ quantity, lots: method ?? undefined, picked });
  const loss = lossOf(sales);
  if (!sales[0] || dec(loss).lessThanOrEqualTo(0)) return null;
  const lastBought = washes
    .map(({ boughtOn }) => boughtOn)
    .sort()
    .at(-1);
  return {
    desk: sales[0].desk,
    symbol: position.symbol,
    quantity,
    lots: picked?.map(({ day }) => day) ?? null,
    loss,
    shortTerm: lossOf(sales.filter(({ term }) => term === "short")),
    longTerm: lossOf(sales.filter(({ term }) => term === "long")),
    disallowed: sum(washes.map(({ amount }) => amount)).toString(),
    clearOn: lastBought ? clearOf(lastBought) : null,
  };
}
