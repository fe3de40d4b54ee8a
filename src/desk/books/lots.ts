import * as z from "zod";
import { symbolField, yesOrNo } from "../../domain/fields.ts";
import { EMPTY_BOOKS } from "../../domain/ledger/books.ts";
import { unsettledCautions, valuationCautions } from "../../domain/ledger/cautions.ts";
import { foldBooks } from "../../domain/ledger/fold.ts";
import type { Lot } from "../../domain/ledger/lots.ts";
import type { Sale } from "../../domain/ledger/posting.ts";
import { linkedSymbols } from "../../domain/ledger/refold.ts";
import { type HeldLot, heldLot } from "../../domain/ledger/sale-preview.ts";
import type { ValuedPosition } from "../../domain/ledger/valuation.ts";
import { type Currency, toCents } from "../../domain/money/currency.ts";
import { type Maybe, minus, times, total } from "../../domain/money/unknown.ts";
import type { Day } from "../../domain/time.ts";
import { lotMethodOf } from "../../domain/trading/venue.ts";
import { lookAtAccount } from "../account/read-account.ts";
import type { Desk } from "../desk.ts";
import { operation } from "../operation.ts";
import { booksSoFar } from "./history.ts";

/** More lots and sales than this are summed up, unless all are asked for. */
const LISTED_AT_MOST = 60;

const cents = (amount: Maybe, currency: Currency): Maybe => amount && toCents(amount, currency).toString();

/** The sales through the desk's date, oldest first, each with the lots that it took. */
async function salesSoFar(desk: Desk, symbol?: string): Promise<Sale[]> {
  const [entries, sales] = [await booksSoFar(desk), [] as Sale[]];
  foldBooks(EMPTY_BOOKS, entries, {
    onSale: (sale) => sales.push(sale),
    only: symbol ? linkedSymbols([symbol], entries) : undefined,
  });
  return sales.filter((sale) => !symbol || sale.symbol === symbol);
}

function lotRow(
  held: ValuedPosition,
  lot: Lot,
  today: Day,
): HeldLot & { symbol: string; currency: Currency; gain: Maybe } {
  const { symbol, currency, price, instrument, valuedAt } = held;
  const value = valuedAt === "cost" ? lot.cost : times(times(price, lot.quantity), instrument?.multiplier ?? 1);
  return {
    symbol,
    currency,
    ...heldLot(lot, today),
    cost: toCents(lot.cost, currency).toString(),
    gain: cents(minus(value, lot.cost), currency),
  };
}

const rows = z.array(z.looseObject({}));

export const lots = operation(
  {
    name: "lots",
    about:
      "The lots held, with their gain and holding period, and what past sales realized. With all: false, long lists are only summed up. No tax advice.",
    access: "read",
    syncFirst: true,
    input: z.strictObject({ symbol: symbolField.optional(), all: yesOrNo.default(true) }),
    output: z.looseObject({ method: z.string(), lots: rows, sales: rows, holdings: rows, summed: z.boolean() }),
  },
  async (desk, { symbol, all }) => {
    const {
      state: { books },
      valuation,
      account: { currency, day },
    } = await lookAtAccount(desk);
    const positions = valuation.positions.filter((held) => !symbol || held.symbol === symbol);
    const lotsOf = (held: ValuedPosition): Lot[] => books.positions[held.symbol]?.lots ?? [];
    const realized = Object.entries(books.realized).flatMap(([name, sums]) => (!symbol || name === symbol ? sums : []));
    const saleCount = realized.reduce((count, { sales }) => count + sales, 0);
    const summed = !all && positions.flatMap(lotsOf).length + saleCount > LISTED_AT_MOST;
    return {
      method: lotMethodOf(desk.venue, desk.settings.lots),
      currency,
      /** When true, `lots` and `sales` are left empty. */
      summed,
      holdings: positions.map((held) => ({
        symbol: held.symbol,
        currency: held.currency,
        lots: lotsOf(held).length,
        oldest: lotsOf(held)[0]?.day ?? day,
        quantity: held.quantity,
        cost: held.costBasis,
        gain: minus(held.value, held.costBasis),
      })),
      realized: { sales: saleCount, gain: cents(total(realized.map(({ gain }) => gain)), currency) },
      lots: summed ? [] : positions.flatMap((held) => lotsOf(held).map((lot) => lotRow(held, lot, day))),
      sales: summed ? [] : await salesSoFar(desk, symbol),
      warnings: [...valuationCautions(positions), ...unsettledCautions(books)],
    };
  },
);
