import * as z from "zod";
import { amount, figure, instant } from "../reply-fields.ts";

// Only the fields that the desk reads. Robinhood adds others freely, and the `guide` beside them is never read.

/** Null is how this server writes an empty list, and a row may be null too. */
const listOf = <Row extends z.ZodType>(row: Row): z.ZodType<z.output<Row>[]> =>
  z
    .array(row.nullable())
    .nullable()
    .transform((rows) => rows?.flatMap((item) => item ?? []) ?? []);

const next = z.string().nullish();

const order = z.object({
  id: z.string(),
  ref_id: z.string().nullish(),
  symbol: z.string(),
  side: z.enum(["buy", "sell"]),
  type: z.string(),
  trigger: z.string(),
  state: z.string(),
  quantity: amount.nullable(),
  cumulative_quantity: amount,
  price: amount.nullable(),
  stop_price: amount.nullable(),
  placed_agent: z.string(),
  created_at: instant,
  average_price: figure,
  fees: figure,
  last_transaction_at: instant.nullish().catch(null),
  executions: z
    .array(z.object({ id: z.string(), price: amount, quantity: amount, timestamp: instant, fees: amount }))
    .nullable(),
  reject_reason: z.string().nullish(),
});

export type OrderRow = z.output<typeof order>;

const quote = z.object({
  symbol: z.string(),
  last_trade_price: amount,
  venue_last_trade_time: instant,
  adjusted_previous_close: amount,
  previous_close_date: z.string().nullable(),
  ask_price: amount,
  has_traded: z.boolean(),
});

export type QuoteRow = z.output<typeof quote>;

const bar = { begins_at: instant, interpolated: z.boolean().nullish() };
const position = z.object({ symbol: z.string(), quantity: amount, average_buy_price: amount.nullish() });
const account = z.object({ account_number: z.string(), agentic_allowed: z.boolean(), state: z.string() });

export const REPLIES = {
  get_accounts: z.object({ accounts: listOf(account) }),
  get_portfolio: z.object({
    cash: amount,
    equity_value: amount,
    currency: z.literal("USD"),
    buying_power: z.object({ buying_power: amount, unleveraged_buying_power: amount }).nullable(),
  }),
  get_equity_positions: z.object({ positions: z.array(position).nullable(), next }),
  get_equity_orders: z.object({ orders: z.array(order.nullable()).nullable(), next }),
  get_equity_quotes: z.object({ results: listOf(z.object({ quote: quote.nullable() })) }),
  review_equity_order: z.object({
    order_checks: z.record(z.string(), z.unknown()),
    market_data_disclosure: z.string().nullish(),
    customer_approval_required: z.boolean().nullish(),
  }),
  place_equity_order: z.object({
    order: z.object({ id: z.string() }).nullish(),
    approval: z.object({ approval_id: z.string() }).nullish(),
  }),
  cancel_equity_order: z.object({ accepted: z.boolean() }),
  get_trade_approval_setting: z.object({ setting: z.object({ human_must_approve_trades: z.boolean() }) }),
  get_equity_tradability: z.object({
    results: listOf(
      z.object({
        tradeable: z.boolean(),
        state: z.string().nullish(),
        fractional_tradability: z.string().nullish(),
        internal_halt_reason: z.string().nullish(),
        internal_halt_sessions: z.array(z.string()).nullish(),
        account_type_tradabilities: z
          .array(z.object({ account_type: z.string(), account_type_tradability: z.string() }))
          .nullish(),
      }),
    ),
  }),
  get_equity_tax_lots: z.object({
    tax_lots: listOf(z.object({ quantity: amount, cost_per_share: figure, open_date: z.string().nullish() })),
    next,
  }),
  get_equity_historicals: z.object({
    results: listOf(
      z.object({
        symbol: z.string(),
        bars: listOf(
          z.object({
            ...bar,
            ...{ open_price: amount, high_price: amount, low_price: amount, close_price: amount, volume: z.number() },
          }),
        ),
      }),
    ),
  }),
  get_indexes: z.object({ indexes: listOf(z.object({ id: z.string(), symbol: z.string() })) }),
  get_index_quotes: z.object({ quotes: listOf(z.object({ value: amount, venue_timestamp: instant })) }),
  get_index_historicals: z.object({
    results: listOf(
      z.object({
        bars: listOf(
          z.object({ ...bar, open_value: amount, high_value: amount, low_value: amount, close_value: amount }),
        ),
      }),
    ),
  }),
  get_equity_fundamentals: z.object({
    results: listOf(
      z.object({
        symbol: z.string(),
        ...{ open: figure, high: figure, low: figure, volume: figure, market_date: z.string().nullish() },
        ...{ market_cap: figure, pe_ratio: figure, pb_ratio: figure, dividend_yield: figure },
        dividend_per_share: figure,
        industry: z.string().nullish(),
        payable_date: z.string().nullish(),
        ex_dividend_date: z.string().nullish(),
      }),
    ),
  }),
  get_earnings_results: z.object({
    results: listOf(z.object({ report: z.object({ date: z.string().nullable() }).nullable() })),
  }),
  get_watchlists: z.object({ watchlists: listOf(z.object({ id: z.string(), display_name: z.string() })) }),
  get_watchlist_items: z.object({ items: listOf(z.object({ object_type: z.string(), symbol: z.string().nullish() })) }),
  get_scans: z.object({ scans: listOf(z.object({ scan_id: z.string(), title: z.string() })) }),
  run_scan: z.object({
    result: z.object({ results: listOf(z.object({ ticker: z.string(), instrument_type: z.string() })) }),
  }),
};

export type ToolName = keyof typeof REPLIES;

export type Reply<Name extends ToolName> = z.output<(typeof REPLIES)[Name]>;
