import * as z from "zod";
import type { DeskState } from "../../domain/desk-state.ts";
import { badInput, DeskError, refused } from "../../domain/errors.ts";
import { currencyUnit, dayField, nonNegativeDecimal, positiveDecimal, symbolField } from "../../domain/fields.ts";
import { effectiveEntries, type Trade } from "../../domain/ledger/entries.ts";
import { toCents, wholeCents } from "../../domain/money/currency.ts";
import { dec, sum } from "../../domain/money/decimal.ts";
import { describeTerms, type Order } from "../../domain/orders/order.ts";
import { liveOrders, mandateFor } from "../../domain/orders/order-book.ts";
import type { Desk } from "../desk.ts";
import { rateToBase } from "../market/marks.ts";
import { operation } from "../operation.ts";
import { findTicket } from "../orders/find.ts";
import { idField } from "../shapes.ts";
import { book, bookedShape, entryFields, rateField } from "./book.ts";
import { ownersToday, whenRecorded } from "./dates.ts";
import { typedPrice } from "./typed-price.ts";

const kind = { access: "books", changes: true, output: bookedShape } as const;
const priced = { symbol: symbolField, currency: currencyUnit.optional(), ...entryFields };
const shares = { ...priced, ...rateField, quantity: positiveDecimal, broker: z.string().trim().max(60).optional() };

const EXCHANGE_FIRST = "If you changed money to pay for it, book that change of currency first.";

/** A fill that was reversed does not count, so a mistyped one can be booked again. */
async function refuseIfFilled({ journal }: Desk, { id, ticketId, quantity }: Order): Promise<void> {
  const fills = effectiveEntries(await journal.entries()).flatMap((entry) =>
    entry.type === "trade" && entry.orderId === id ? entry : [],
  );
  if (sum(fills.map((fill) => fill.quantity)).lessThan(quantity)) return;
  throw refused(
    "TICKET_USED",
    `Ticket ${ticketId} is filled already, by entry ${fills.map(({ seq }) => seq).join(", ")}. Nothing was booked. Record a further trade without the ticket.`,
  );
}

async function orderOfTicket(
  desk: Desk,
  { orders }: DeskState,
  id: string,
  trade: Pick<Trade, "symbol" | "side">,
): Promise<string> {
  if (desk.broker) throw refused("BROKER_KEEPS_THE_BOOKS", "This desk books the fills of its own tickets.");
  const { ticket, status } = findTicket(orders, id);
  if (ticket.symbol !== trade.symbol || ticket.side !== trade.side)
    throw badInput("BAD_INPUT", `Ticket ${ticket.id} is to ${describeTerms(ticket).text}.`);
  const order = Object.values(orders.orders).find(({ ticketId }) => ticketId === ticket.id);
  if (!order)
    throw refused(
      "NOT_APPROVED",
      `Ticket ${ticket.id} is ${status} and has no order. Approve it first, or record the trade without it.`,
    );
  await refuseIfFilled(desk, order);
  return order.id;
}

export const recordTrade = operation(
  {
    ...kind,
    name: "record_trade",
    about: "Books a buy or sell that the owner made elsewhere. It places no order.",
    input: z.strictObject({
      ...shares,
      side: z.enum(["buy", "sell"], "Give buy or sell"),
      price: positiveDecimal,
      fee: nonNegativeDecimal.default("0"),
      ticket: idField.optional(),
    }),
  },
  async (desk, asked) => {
    const { side, symbol, quantity, broker, ticket } = asked;
    const { price, currency } = await typedPrice(desk, asked);
    const amount = toCents(dec(quantity).times(price), currency).toString();
    const trade = {
      side,
      symbol,
      quantity,
      price,
      amount,
      fee: wholeCents(asked.fee, currency),
      currency,
      rate: null,
      broker,
    };
    const booked = await book(desk, asked, { type: "trade", ...trade }, async (state) => ({
      ...(ticket && { orderId: await orderOfTicket(desk, state, ticket, trade) }),
      ...(side === "sell" && { lots: desk.settings.lots }),
      ...(side === "sell" && dec(price).lessThanOrEqualTo(mandateFor(state, symbol)?.stop ?? 0) && { stopOut: true }),
    })).catch((error: unknown) => {
      if (!(error instanceof DeskError && error.code === "OVERDRAWN") || currency === desk.settings.currency)
        throw error;
      throw new DeskError(error.kind, error.code, `${error.message} ${EXCHANGE_FIRST}`);
    });
    const unlinked = liveOrders((await desk.journal.read()).orders).filter(
      (order) => !ticket && !desk.broker && order.symbol === symbol && order.side === side,
    );
    const reminders = unlinked.map(
      ({ id, ticketId }) =>
        `The order of ticket ${ticketId} still counts as working. If this was its fill, use "countersign cancel ${id.slice(0, 8)}".`,
    );
    return { ...booked, warnings: [...booked.warnings, ...reminders] };
  },
);

export const recordOpening = operation(
  {
    ...kind,
    name: "record_opening",
    about: "Books shares that were held before these books began. `price` is their cost per unit, and no cash moves.",
    input: z.strictObject({ ...shares, price: nonNegativeDecimal, acquired: dayField.optional() }),
  },
  async (desk, asked) => {
    const { symbol, quantity, acquired, broker } = asked;
    if (acquired && acquired > (asked.date ?? ownersToday(desk)))
      throw badInput("BAD_INPUT", `${acquired} is after the entry's own date.`);
    const priceAndCurrency = await typedPrice(desk, asked);
    // Cost is counted at the rate of the day it was paid.
    const rate =
      asked.rate ??
      (acquired && (await rateToBase(desk, priceAndCurrency.currency, whenRecorded(desk, acquired).effectiveAt)));
    const booked = await book(
      desk,
      asked,
      { type: "opening", symbol, quantity, acquired, broker, rate: null, ...priceAndCurrency },
      () => (acquired ? { rate } : {}),
    );
    const base = desk.settings.currency;
    const isRateAssumed = !acquired && !asked.rate && priceAndCurrency.currency !== base;
    const assumed = `Its cost in ${base} is counted at this date's rate, which leaves out any currency gain before now. --acquired DATE or --rate gives the rate that you paid.`;
    return { ...booked, warnings: isRateAssumed && booked.warnings.length === 0 ? [assumed] : booked.warnings };
  },
);

export const recordPrice = operation(
  {
    ...kind,
    name: "record_price",
    about: "Books a price or exchange rate. It is used until a feed has a later one.",
    input: z.strictObject({ ...priced, price: positiveDecimal }),
  },
  async (desk, asked) => book(desk, asked, { type: "price", symbol: asked.symbol, ...(await typedPrice(desk, asked)) }),
);

const RATIO_HINT = "Give new shares to old, such as 10:1, or 1:8 for a reverse split";

const ratio = z
  .string(RATIO_HINT)
  .transform((text) => text.normalize("NFKC").split(/:|-for-/))
  .refine((parts) => parts.length === 2 && parts.every((part) => positiveDecimal.safeParse(part).success), RATIO_HINT)
  .transform(([to, from]) => ({ to: positiveDecimal.parse(to), from: positiveDecimal.parse(from) }));

export const recordSplit = operation(
  {
    ...kind,
    name: "record_split",
    about: "Books a split. Costs and purchase dates stay.",
    input: z.strictObject({ symbol: symbolField, ratio, ...entryFields }),
  },
  (desk, asked) => book(desk, asked, { type: "split", symbol: asked.symbol, ...asked.ratio }),
);
