import * as z from "zod";
import { badInput, DeskError } from "../../domain/errors.ts";
import { currencyUnit, dayField, nonNegativeDecimal, positiveDecimal, symbolField } from "../../domain/fields.ts";
import { dayOfEntry } from "../../domain/ledger/entries.ts";
import { toCents, wholeCents } from "../../domain/money/currency.ts";
import { dec } from "../../domain/money/decimal.ts";
import { mandateFor } from "../../domain/orders/order-book.ts";
import { shellWord } from "../../domain/text.ts";
import { hint } from "../../domain/words/hint.ts";
import { phrase, sentences } from "../../domain/words/phrase.ts";
import { operation } from "../operation.ts";
import { idField } from "../shapes.ts";
import { BOOKING, book, entryFields, rateField } from "./book.ts";
import { lotsField, pickLots, picksForFill } from "./named-lots.ts";
import { type OddPrice, oddPrice, warnedOf } from "./odd-price.ts";
import { heldAt, mustBeHeldAt } from "./slot.ts";
import { orderOfTicket, unlinkedOrders } from "./ticket-fill.ts";
import { KINDS, typedPrice } from "./typed-price.ts";

const brokerField = z.string().trim().max(60);
const priced = { symbol: symbolField, currency: currencyUnit.optional(), ...entryFields };
const shares = {
  ...priced,
  ...rateField,
  quantity: positiveDecimal,
  broker: brokerField.optional(),
  /** For what is no listed share. It is needed only the first time. */
  kind: z.enum(KINDS, hint(phrase("books.giveOneOf", { choices: [...KINDS] }))).optional(),
  multiplier: positiveDecimal.optional(),
  /** A short sale, or a written option. */
  short: z.boolean().optional(),
};

export const recordTrade = operation(
  {
    ...BOOKING,
    name: "record_trade",
    about: "Books a buy or sell that the owner made elsewhere. It places no order.",
    input: z.strictObject({
      ...shares,
      side: z.enum(["buy", "sell"], hint(phrase("books.giveOneOf", { choices: ["buy", "sell"] }))),
      price: nonNegativeDecimal,
      fee: nonNegativeDecimal.default("0"),
      ticket: idField.optional(),
      lots: lotsField.optional(),
    }),
  },
  async (desk, asked) => {
    const { side, symbol, quantity, broker, ticket, short } = asked;
    if (short && side === "buy") throw badInput("BAD_INPUT", phrase("books.shortBuy"));
    let [odd, price, currency]: [OddPrice | null, string, string] = [null, asked.price, desk.settings.currency];
    const booked = await book(
      desk,
      asked,
      "trade",
      async (slot) => {
        const typed = await typedPrice(desk, asked, slot);
        const { instrument } = typed;
        ({ price, currency } = typed);
        if (price === "0" && !instrument)
          throw badInput("BAD_INPUT", phrase("books.zeroPrice", { symbol: shellWord(symbol) }));
        odd = await oddPrice(desk, "trade", symbol, typed, slot);
        const amount = toCents(
          dec(quantity)
            .times(price)
            .times(instrument?.multiplier ?? 1),
          currency,
        ).toString();
        return {
          side,
          symbol,
          quantity,
          price,
          amount,
          fee: wholeCents(asked.fee, currency),
          currency,
          rate: null,
          broker,
          instrument,
          short,
          picked: asked.lots && pickLots(desk, asked, await heldAt(desk, symbol, slot), asked.lots),
        };
      },
      async (state) => {
        const orderId = ticket && (await orderOfTicket(desk, state, ticket, asked));
        return {
          ...(orderId && { orderId }),
          ...(orderId && !asked.lots && { picked: picksForFill(state.orders, orderId, quantity) }),
          ...(side === "sell" && { lots: desk.settings.lots }),
          ...(side === "sell" &&
            dec(price).lessThanOrEqualTo(mandateFor(state, symbol)?.stop ?? -1) && { stopOut: true }),
        };
      },
    ).catch((error: unknown) => {
      if (!(error instanceof DeskError && error.code === "OVERDRAWN") || currency === desk.settings.currency)
        throw error;
      throw new DeskError(error.kind, error.code, sentences(error.said, phrase("books.exchangeFirst")));
    });
    const reminders = ticket ? [] : await unlinkedOrders(desk, asked);
    return warnedOf({ ...booked, warnings: [...booked.warnings, ...reminders] }, odd);
  },
);

export const recordOpening = operation(
  {
    ...BOOKING,
    name: "record_opening",
    about: "Books shares that were held before these books began. `price` is their cost per unit, and no cash moves.",
    input: z.strictObject({ ...shares, price: nonNegativeDecimal, acquired: dayField.optional() }),
  },
  async (desk, asked) => {
    const { symbol, quantity, acquired, broker, short } = asked;
    let odd: OddPrice | null = null;
    const booked = await book(desk, asked, "opening", async (slot) => {
      if (acquired && acquired > dayOfEntry(slot))
        throw badInput("BAD_INPUT", phrase("books.acquiredLater", { acquired }));
      const typed = await typedPrice(desk, asked, slot);
      const { price, currency, instrument } = typed;
      odd = await oddPrice(desk, "opening", symbol, typed, slot);
      return { symbol, quantity, acquired, broker, rate: null, price, currency, instrument, short };
    });
    const base = desk.settings.currency;
    const isForeign = "currency" in booked.entry && booked.entry.currency !== base;
    const isRateAssumed = isForeign && !acquired && !asked.rate && !odd && booked.warnings.length === 0;
    return isRateAssumed ? { ...booked, warnings: [phrase("books.rateAssumed", { base })] } : warnedOf(booked, odd);
  },
);

export const recordPrice = operation(
  {
    ...BOOKING,
    name: "record_price",
    about: "Books a price or exchange rate. It is used until a feed has a later one.",
    input: z.strictObject({
      ...priced,
      price: positiveDecimal,
      /** Books it though it is far from the market's. */
      anyway: z.boolean().optional(),
    }),
  },
  async (desk, asked) => {
    const { symbol } = asked;
    let odd: OddPrice | null = null;
    const booked = await book(desk, asked, "price", async (slot) => {
      const typed = await typedPrice(desk, asked, slot);
      odd = await oddPrice(desk, "price", symbol, typed, slot);
      // It would move equity, and with that every cap.
      if (odd?.fresh && !asked.anyway) throw badInput("ODD_PRICE", sentences(odd.said, phrase("books.priceRefused")));
      return { symbol, price: typed.price, currency: typed.currency };
    });
    return warnedOf(booked, odd);
  },
);

export const recordTransfer = operation(
  {
    ...BOOKING,
    name: "record_transfer",
    about: "Books a move of shares to another of this desk's own accounts. Costs and purchase dates stay.",
    input: z.strictObject({
      symbol: symbolField,
      broker: brokerField.min(1),
      quantity: positiveDecimal.optional(),
      ...entryFields,
    }),
  },
  (desk, asked) =>
    book(desk, asked, "transfer", async (slot) => {
      const { symbol, quantity, broker } = await mustBeHeldAt(desk, asked.symbol, slot);
      return {
        symbol,
        quantity: asked.quantity ?? dec(quantity).abs().toString(),
        fromBroker: broker ?? undefined,
        broker: asked.broker,
      };
    }),
);

export const recordRemoval = operation(
  {
    ...BOOKING,
    name: "record_removal",
    about:
      "Books shares that left this desk with no sale, as a gift does. It counts as a withdrawal, and realizes nothing.",
    input: z.strictObject({ symbol: symbolField, quantity: positiveDecimal, ...entryFields }),
  },
  (desk, asked) => book(desk, asked, "removal", () => ({ symbol: asked.symbol, quantity: asked.quantity })),
);
