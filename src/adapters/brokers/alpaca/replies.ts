import * as z from "zod";
import { dec } from "../../../domain/money/decimal.ts";
import { instant, amount as textAmount } from "../reply-fields.ts";
import { ourSymbol } from "../us-symbols.ts";

// Only the fields that the desk reads. The spec requires almost none, so few are required here.

const amount = z.preprocess((value) => (typeof value === "number" ? dec(value).toString() : value), textAmount);

/** Absent, null, empty or unreadable: unknown. */
const maybe = <Field extends z.ZodType>(field: Field): z.ZodType<z.output<Field> | null> =>
  z
    .unknown()
    .optional()
    .transform((value) => field.safeParse(value).data ?? null);

const word = z.string().min(1);
const symbol = word.transform(ourSymbol);
const flag = maybe(z.boolean());

/** An empty list may come as null. */
const listOf = <Row extends z.ZodType>(row: Row): z.ZodType<z.output<Row>[]> =>
  z
    .array(row)
    .nullish()
    .transform((rows) => rows ?? []);

export const account = z.object({
  id: word,
  account_number: maybe(word),
  status: word,
  currency: maybe(word),
  cash: amount,
  buying_power: maybe(amount),
  non_marginable_buying_power: maybe(amount),
  multiplier: maybe(amount),
  shorting_enabled: flag,
  trading_blocked: flag,
  account_blocked: flag,
  trade_suspended_by_user: flag,
});

export type AccountRow = z.output<typeof account>;

export const configuration = z.object({ no_shorting: flag, fractional_trading: flag });

export const asset = z.object({ class: maybe(word), tradable: flag, fractionable: flag, status: maybe(word) });

export const positions = z.array(
  z.object({
    symbol,
    qty: amount,
    qty_available: maybe(amount),
    side: maybe(word),
    avg_entry_price: maybe(amount),
    asset_class: maybe(word),
  }),
);

export type PositionRow = z.output<typeof positions>[number];

const leg = z.object({
  id: word,
  client_order_id: maybe(word),
  // An order in several options has neither.
  symbol: maybe(symbol),
  side: maybe(word),
  asset_class: maybe(word),
  type: maybe(word),
  time_in_force: maybe(word),
  status: word,
  qty: maybe(amount),
  filled_qty: maybe(amount),
  filled_avg_price: maybe(amount),
  limit_price: maybe(amount),
  stop_price: maybe(amount),
  created_at: maybe(instant),
  submitted_at: maybe(instant),
  updated_at: maybe(instant),
  filled_at: maybe(instant),
  expires_at: maybe(instant),
  replaced_by: maybe(word),
});

export type OrderRow = z.output<typeof leg>;

export const order = leg.extend({ legs: listOf(leg) });

export const orders = z.array(order);

export const activities = z.array(
  z.object({
    id: word,
    activity_type: word,
    activity_sub_type: maybe(word),
    status: maybe(word),
    symbol: maybe(symbol),
    qty: maybe(amount),
    price: maybe(amount),
    side: maybe(word),
    order_id: maybe(word),
    transaction_time: maybe(instant),
    // A bare date in replies, and a time in the spec.
    date: maybe(
      z
        .string()
        .transform((text) => text.slice(0, 10))
        .pipe(z.iso.date()),
    ),
    created_at: maybe(instant),
    net_amount: maybe(amount),
    currency: maybe(word),
    description: maybe(word),
    group_id: maybe(word),
  }),
);

export type ActivityRow = z.output<typeof activities>[number];

const bar = z.object({ t: instant, o: z.number(), h: z.number(), l: z.number(), c: z.number(), v: maybe(z.number()) });

const nextPage = { next_page_token: maybe(word) };

export const bars = z.object({ bars: z.record(z.string(), listOf(bar)).nullable(), ...nextPage });

export const snapshots = z.record(
  z.string(),
  maybe(
    z.object({
      latestTrade: maybe(z.object({ t: instant, p: z.number().positive() })),
      dailyBar: maybe(bar),
      prevDailyBar: maybe(bar),
    }),
  ),
);

export type Snapshot = NonNullable<z.output<typeof snapshots>[string]>;

const rate = z.number().positive();
const onExDate = z.object({ symbol: word, ex_date: z.iso.date() });
const splits = listOf(onExDate.extend({ new_rate: rate, old_rate: rate }));
const payouts = listOf(onExDate.extend({ rate: z.number(), currency: maybe(word) }));

export const corporateActions = z.object({
  corporate_actions: z.object({
    forward_splits: splits,
    reverse_splits: splits,
    stock_dividends: payouts,
    cash_dividends: payouts,
    spin_offs: listOf(
      z.object({ source_symbol: word, new_symbol: word, ex_date: z.iso.date(), new_rate: rate, source_rate: rate }),
    ),
  }),
  ...nextPage,
});

export const news = z.object({
  news: z.array(
    z.object({
      headline: z.string(),
      source: maybe(word),
      url: maybe(z.url({ protocol: /^https?$/ })),
      updated_at: maybe(instant),
    }),
  ),
  ...nextPage,
});
