import type { BookEntry } from "../ledger/entries.ts";
import { dayOfEntry } from "../ledger/entries.ts";
import type { Currency } from "../money/currency.ts";
import { priceOf } from "../money/decimal.ts";
import type { Instant } from "../time.ts";
import type { PriceHistory } from "./bars.ts";
import type { Holding } from "./booked-basis.ts";
import { valueOfRatio } from "./splits.ts";

/** A symbol's entries of any date, in effective order, and whether any of it is held after the last. */
export interface Witness {
  entries: readonly BookEntry[];
  isHeld: boolean;
}

/** It gives the same object until the journal changes, and none where the books have nothing to add. */
export type WitnessOf = (history: PriceHistory, at: Instant, need?: "latest") => Promise<Witness | undefined>;

const NOTHING = 1e-7;

function sharesMoved(entry: BookEntry): number {
  if (entry.type === "trade") return Number(entry.quantity) * (entry.side === "buy" ? 1 : -1);
  if (entry.type === "opening" || entry.type === "reinvestment") return Number(entry.quantity);
  return entry.type === "removal" || entry.type === "merger" || entry.type === "cash-in-lieu"
    ? -Number(entry.quantity)
    : 0;
}

/** Notes what an entry saw of prices, and gives the shares that `held` have become. */
function note({ trades, actions, dividends }: Holding, entry: BookEntry, held: number, currency: Currency): number {
  const day = dayOfEntry(entry);
  if (entry.type === "spin-off") actions.push({ day, ratio: null });
  else if (entry.type === "split" || entry.type === "stock-dividend") {
    const { to, from } =
      entry.type === "split" ? entry : { to: String(held + Number(entry.quantity)), from: String(held) };
    actions.push({ day, ratio: { to, from } });
    return held * valueOfRatio({ to, from });
  } else if ("currency" in entry && entry.currency === currency) {
    if (entry.type === "trade" && Number(entry.price) > 0) trades.push({ day, price: Number(entry.price) });
    const isDividend = entry.type === "reinvestment" || (entry.type === "income" && entry.kind === "dividend");
    if (isDividend && Number(entry.amount) > 0)
      dividends.push({ day, amount: priceOf(Number(entry.amount) / held).toString() });
  }
  return held + sharesMoved(entry);
}

/** Each spell of holding a symbol. Only figures in `currency` bear on its prices. */
export function holdingsOf({ entries, isHeld }: Witness, currency: Currency): Holding[] {
  const holdings: Holding[] = [];
  let [held, open]: [number, Holding | null] = [0, null];
  for (const entry of entries) {
    if (!open && (entry.type === "trade" || entry.type === "opening")) {
      open = { trades: [], actions: [], dividends: [], closedOn: null };
      holdings.push(open);
    }
    if (!open) continue;
    held = note(open, entry, held, currency);
    if (held >= NOTHING && (isHeld || entry !== entries.at(-1))) continue;
    open.closedOn = dayOfEntry(entry);
    [held, open] = [0, null];
  }
  return holdings;
}
