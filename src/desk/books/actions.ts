import * as z from "zod";
import { badInput, refused } from "../../domain/errors.ts";
import { nonNegativeDecimal, percent, positiveDecimal, symbolField } from "../../domain/fields.ts";
import { dayOfEntry, type SpinOff } from "../../domain/ledger/entries.ts";
import { type Position, splitQuantity } from "../../domain/ledger/lots.ts";
import type { Quote } from "../../domain/market/bars.ts";
import { marketDay } from "../../domain/market/calendar.ts";
import { isSameAction, looksLikeSpinOff } from "../../domain/market/splits.ts";
import { wholeCents } from "../../domain/money/currency.ts";
import { type DecimalText, dec } from "../../domain/money/decimal.ts";
import type { Maybe } from "../../domain/money/unknown.ts";
import { mandateFor } from "../../domain/orders/order-book.ts";
import { shellWord } from "../../domain/text.ts";
import { hint } from "../../domain/words/hint.ts";
import { phrase } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";
import { operation } from "../operation.ts";
import { syncOrders } from "../orders/order-loop.ts";
import { BOOKING, type Booked, book, entryFields, rateField } from "./book.ts";
import { moneyInput, moneyOf, withheldOf } from "./cash.ts";
import { marketCostShare } from "./cost-share.ts";
import { rateOn } from "./dates.ts";
import { heldAt, mustBeHeldAt, type Slot } from "./slot.ts";

const RATIO_HINT = hint(phrase("books.giveRatio"));

const ratio = z
  .string(RATIO_HINT)
  .transform((text) => text.normalize("NFKC").split(/:|-for-/))
  .refine((parts) => parts.length === 2 && parts.every((part) => positiveDecimal.safeParse(part).success), RATIO_HINT)
  .transform(([to, from]) => ({ to: positiveDecimal.parse(to), from: positiveDecimal.parse(from) }));

/** New shares are given as their number, or as a ratio to the old. `costShare` is the issuer's figure for them. */
const newShares = { received: positiveDecimal.optional(), ratio: ratio.optional(), costShare: percent.optional() };

type NewShares = z.output<z.ZodObject<typeof newShares>>;

function ratioOf({ received, ratio: given }: NewShares, old: DecimalText): { to: DecimalText; from: DecimalText } {
  if (given && !received) return given;
  if (received && !given) return { to: received, from: old };
  throw badInput("BAD_INPUT", phrase("books.howManyNew"));
}

function checkApart({ symbol, into }: { symbol: string; into?: string }): void {
  if (symbol === into) throw badInput("BAD_INPUT", phrase("books.sameSymbol", { symbol }));
}

function known(costShare: Maybe, symbols: string[], slot: Slot): DecimalText {
  if (costShare !== null) return costShare;
  throw badInput("COST_SHARE_NEEDED", phrase("books.costShareNeeded", { symbols, day: dayOfEntry(slot) }));
}

const quoteOf = (desk: Desk, symbol: string): Promise<Quote | null> =>
  desk.prices.quote(symbol, desk.clock.now()).catch(() => null);

async function conversion(desk: Desk, old: Position, into: string, slot: Slot): Promise<SpinOff["converted"]> {
  const { currency } = (await heldAt(desk, into, slot)) ?? (await quoteOf(desk, into)) ?? old;
  if (currency === old.currency) return undefined;
  const day = dayOfEntry(slot);
  const [before, after] = [await rateOn(desk, old.currency, day), await rateOn(desk, currency, day)];
  if (before && after) return { currency, rate: dec(before).dividedBy(after).toSignificantDigits(10).toString() };
  const about = { currency: before ? currency : old.currency, base: desk.settings.currency, day };
  throw badInput("NO_RATE", phrase("books.rateNeeded", about));
}

/** A stop that the desk keeps working is for the old shares, so it is taken down or moved at once. */
async function withStopsMoved(desk: Desk, booking: () => Promise<Booked>): Promise<Booked> {
  const before = await desk.journal.read();
  const booked = await booking();
  await syncOrders(desk).catch(() => {});
  const { entry } = booked;
  if (booked.repeated || (entry.type !== "spin-off" && entry.type !== "merger" && entry.type !== "rename"))
    return booked;
  const symbol = entry.type === "spin-off" ? entry.symbol : entry.into;
  const stop = mandateFor(before, entry.symbol)?.stop;
  if (!stop || !symbol || mandateFor(await desk.journal.read(), symbol)?.stop) return booked;
  return { ...booked, warnings: [...booked.warnings, phrase("books.stopEnded", { stop, symbol: shellWord(symbol) })] };
}

export const recordSplit = operation(
  {
    ...BOOKING,
    name: "record_split",
    about: "Books a split. Costs and purchase dates stay.",
    input: z.strictObject({ symbol: symbolField, ratio, ...entryFields }),
  },
  (desk, asked) => book(desk, asked, "split", () => ({ symbol: asked.symbol, ...asked.ratio })),
);

export const recordSpinOff = operation(
  {
    ...BOOKING,
    name: "record_spin_off",
    about:
      "Books shares of `into` that `symbol` gave its holders. Cost divides by market value or `costShare`, and dates stay.",
    input: z.strictObject({ symbol: symbolField, into: symbolField, ...newShares, ...entryFields }),
  },
  (desk, asked) => {
    const { symbol, into } = asked;
    checkApart(asked);
    return withStopsMoved(desk, () =>
      book(desk, asked, "spin-off", async (slot) => {
        const parent = await mustBeHeldAt(desk, symbol, slot);
        const { to, from } = ratioOf(asked, dec(parent.quantity).abs().toString());
        const asSplit = parent.splits.find(
          (split) => looksLikeSpinOff(split) && isSameAction(marketDay(split.at), dayOfEntry(slot)),
        );
        if (asSplit)
          throw refused(
            "BOOKED_AS_SPLIT",
            phrase("books.bookedAsSplit", { symbol, word: shellWord(symbol), ratio: `${asSplit.to}:${asSplit.from}` }),
          );
        // Dated today, one that is past would show as a loss on its own day and a gain on this.
        if (!asked.date && !asked.replaces && (await quoteOf(desk, into))?.previousClose)
          throw badInput("BAD_INPUT", phrase("books.dateNeeded", { into }));
        const share =
          asked.costShare ??
          (await marketCostShare(desk, dayOfEntry(slot), { symbol: into, quantity: to }, { symbol, quantity: from }));
        return {
          symbol,
          into,
          to,
          from,
          costShare: known(share, [symbol, into], slot),
          converted: await conversion(desk, parent, into, slot),
        };
      }),
    );
  },
);

export const recordMerger = operation(
  {
    ...BOOKING,
    name: "record_merger",
    about:
      "Books `symbol` given up for shares of `into`, for `cash` in all, or for both. New shares keep the old ones' dates.",
    input: z.strictObject({
      symbol: symbolField,
      into: symbolField.optional(),
      ...newShares,
      cash: nonNegativeDecimal.optional(),
      /** How many are given up, if not all. */
      quantity: positiveDecimal.optional(),
      ...rateField,
      ...entryFields,
    }),
  },
  (desk, asked) => {
    const { symbol, into } = asked;
    checkApart(asked);
    if (!into && (!asked.cash || asked.received || asked.ratio))
      throw badInput("BAD_INPUT", phrase("books.mergerForWhat"));
    return withStopsMoved(desk, () =>
      book(desk, asked, "merger", async (slot) => {
        const old = await mustBeHeldAt(desk, symbol, slot);
        const { currency } = old;
        if (old.quantity.startsWith("-") && asked.cash)
          throw badInput("BAD_INPUT", phrase("books.owedInMerger", { symbol }));
        const quantity = asked.quantity ?? dec(old.quantity).abs().toString();
        const amount = wholeCents(asked.cash ?? "0", currency);
        const given = { symbol, quantity, amount, currency, rate: null };
        if (!into) return { ...given, received: "0", costShare: "0" };
        const { to, from } = ratioOf(asked, quantity);
        const received = splitQuantity(quantity, to, from);
        const share =
          amount === "0"
            ? "1"
            : (asked.costShare ??
              (await marketCostShare(
                desk,
                dayOfEntry(slot),
                { symbol: into, quantity: received },
                { amount, currency },
              )));
        const listed = old.instrument && (await quoteOf(desk, into)) ? true : undefined;
        return {
          ...given,
          into,
          received,
          costShare: known(share, [into], slot),
          converted: await conversion(desk, old, into, slot),
          listed,
        };
      }),
    );
  },
);

export const recordRename = operation(
  {
    ...BOOKING,
    name: "record_rename",
    about: "Books a change of ticker. Costs and purchase dates stay.",
    input: z.strictObject({ symbol: symbolField, into: symbolField, ...entryFields }),
  },
  (desk, asked) => {
    const { symbol, into } = asked;
    checkApart(asked);
    return withStopsMoved(desk, () =>
      book(desk, asked, "rename", async (slot) => {
        const { instrument } = await mustBeHeldAt(desk, symbol, slot);
        return { symbol, into, listed: instrument?.kind === "fund" && (await quoteOf(desk, into)) ? true : undefined };
      }),
    );
  },
);

export const recordCashInLieu = operation(
  {
    ...BOOKING,
    name: "record_cash_in_lieu",
    about:
      "Books cash paid for the fraction of a share that a split, spin-off or merger left. It is a sale of that fraction.",
    input: moneyInput.extend({ symbol: symbolField, quantity: positiveDecimal.optional() }),
  },
  (desk, asked) =>
    book(desk, asked, "cash-in-lieu", async (slot) => {
      const { symbol, quantity: held } = await mustBeHeldAt(desk, asked.symbol, slot);
      const quantity = asked.quantity ?? dec(held).modulo(1).toString();
      if (dec(quantity).lessThanOrEqualTo(0)) throw badInput("BAD_INPUT", phrase("books.noFraction", { held, symbol }));
      return { symbol, quantity, ...(await moneyOf(desk, asked, slot)) };
    }),
);

export const recordReturnOfCapital = operation(
  {
    ...BOOKING,
    name: "record_return_of_capital",
    about: "Books a payment that lowers a holding's cost, and is no dividend. The amount is the whole payment.",
    input: moneyInput.extend({ symbol: symbolField }),
  },
  (desk, asked) =>
    book(desk, asked, "return-of-capital", async (slot) => {
      // It may be paid after the last share was sold, but a symbol that was never held is a slip.
      const { symbol } = asked;
      if (!(await desk.journal.read()).books.realized[symbol]) await mustBeHeldAt(desk, symbol, slot);
      return { symbol, ...(await moneyOf(desk, asked, slot)) };
    }),
);

export const recordReinvestment = operation(
  {
    ...BOOKING,
    name: "record_reinvestment",
    about:
      "Books a dividend that bought `quantity` more shares. The amount is the whole dividend, before any tax withheld.",
    input: moneyInput.extend({
      symbol: symbolField,
      quantity: positiveDecimal,
      withholding: nonNegativeDecimal.default("0"),
    }),
  },
  (desk, asked) =>
    book(desk, asked, "reinvestment", async (slot) => {
      const { symbol, quantity } = asked;
      if (!(await desk.journal.read()).books.realized[symbol]) await mustBeHeldAt(desk, symbol, slot);
      const cash = await moneyOf(desk, asked, slot);
      return { symbol, quantity, withholding: withheldOf(asked.withholding, cash), ...cash };
    }),
);

export const recordStockDividend = operation(
  {
    ...BOOKING,
    name: "record_stock_dividend",
    about: "Books `quantity` more shares that were given for nothing. The holding's cost spreads over them.",
    input: z.strictObject({ symbol: symbolField, quantity: positiveDecimal, ...entryFields }),
  },
  (desk, asked) => book(desk, asked, "stock-dividend", () => ({ symbol: asked.symbol, quantity: asked.quantity })),
);
