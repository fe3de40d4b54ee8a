import { isOpen, lastClosedSession, marketDay } from "../../../src/domain/market/calendar.ts";
import { addDays, dayOf } from "../../../src/domain/time.ts";
import { Refusal } from "./refusal.ts";

const VIX_ID = "index-vix";

const UNKNOWN_FIGURES = `open high low volume overnight_volume average_volume_2_weeks average_volume
  average_volume_30_days high_52_weeks high_52_weeks_date low_52_weeks low_52_weeks_date float shares_outstanding
  dividend_yield dividend_per_share distribution_frequency payable_date ex_dividend_date record_date
  thirty_day_sec_yield num_employees year_founded financial_status_indicator financial_status_description`;
const BLANK_TEXTS = "description ceo headquarters_city headquarters_state sector industry";

const each = (names, value) => Object.fromEntries(names.split(/\s+/).map((name) => [name, value]));

/**
 * The tools that read the market. `market["^VIX"]` is the index, `fundamentals` adds fields to a symbol's row, and
 * `watchlists` and `scans` map a name to its symbols.
 */
export function marketTools(account, { now, market, fundamentals = {}, watchlists = {}, scans = {} }) {
  const lastTrade = () =>
    isOpen(now()) ? now() : new Date(Date.parse(lastClosedSession(now()).close) - 31).toISOString();

  /** The unfinished day is absent. */
  const barsBefore = (symbol, day, suffix, from = "") =>
    Array.from(market[symbol].days, (number, at) => ({ day: dayOf(number), at }))
      .filter((bar) => bar.day < day && bar.day >= from.slice(0, 10))
      .map(({ day, at }) => ({
        begins_at: `${day}T00:00:00Z`,
        ...Object.fromEntries(
          ["open", "high", "low", "close"].map((part) => [`${part}_${suffix}`, market[symbol][part][at].toFixed(6)]),
        ),
        ...(suffix === "price" && { volume: market[symbol].volume[at], session: "reg" }),
      }));

  function found(symbols, rowOf) {
    if (symbols.length > 10) throw new Refusal("too many symbols: max 10 per call");
    const not_found = symbols.filter((symbol) => !market[symbol]);
    return { results: symbols.filter((symbol) => market[symbol]).map(rowOf), ...(not_found[0] && { not_found }) };
  }

  function quoteOf(symbol) {
    const at = lastTrade().replace("Z", "143521Z");
    const before = barsBefore(symbol, marketDay(lastTrade()), "price").at(-1);
    const [last, close] = [Number(account.price(symbol)).toFixed(6), before?.close_price ?? "0"];
    const book = isOpen(now()) ? last : "0.000000";
    return {
      symbol,
      last_trade_price: last,
      venue_last_trade_time: at,
      has_traded: true,
      state: "active",
      last_non_reg_trade_price: null,
      venue_last_non_reg_trade_time: null,
      adjusted_previous_close: close,
      previous_close: close,
      previous_close_date: before?.begins_at.slice(0, 10) ?? null,
      bid_price: book,
      venue_bid_time: at,
      ask_price: book,
      venue_ask_time: at,
    };
  }

  return {
    get_equity_quotes: [
      "symbols[]",
      ({ symbols }) => {
        const known = symbols.filter((symbol) => market[symbol]);
        if (known.length === 0) throw new Refusal({ missing_instruments: symbols }, 404);
        return { results: known.map((symbol) => ({ quote: quoteOf(symbol) })) };
      },
    ],
    get_equity_historicals: [
      "symbols[] start_time end_time? interval? bounds? adjustment_type?",
      ({ symbols, start_time, interval }) =>
        found(symbols, (symbol) => ({
          symbol,
          interval,
          bounds: "regular",
          bars: barsBefore(symbol, marketDay(now()), "price", start_time),
        })),
    ],
    get_equity_fundamentals: [
      "symbols[] bounds?",
      ({ symbols }) =>
        found(symbols, (symbol) => ({
          ...each(UNKNOWN_FIGURES, null),
          ...each(BLANK_TEXTS, ""),
          symbol,
          bounds: "regular",
          market_cap: "52000000000.000000",
          pe_ratio: "16.200000",
          pb_ratio: "2.100000",
          market_date: marketDay(lastTrade()),
          volume: "5000000.000000",
          ...fundamentals[symbol],
        })),
    ],
    get_equity_tradability: [
      "account_number symbols[]",
      ({ symbols }) =>
        found(symbols, (symbol) => ({
          symbol,
          tradeable: true,
          fractional_tradability: "tradable",
          extended_hours_fractional_tradability: false,
        })),
    ],
    get_earnings_results: [
      "symbol",
      ({ symbol }) => ({
        results: [-50, 40].map((days, index) => ({
          symbol,
          year: 2024,
          quarter: index + 1,
          eps: { estimate: "1.000000", actual: null },
          report: { date: addDays(marketDay(now()), days), timing: "pm", verified: days < 0 },
        })),
      }),
    ],
    get_indexes: [
      "symbols?",
      () => {
        const vix = { id: VIX_ID, symbol: "VIX", name: "VIX", current_value: "", trade_halted: false };
        return { indexes: market["^VIX"] ? [{ ...vix, updated_at: now() }] : null };
      },
    ],
    get_index_quotes: [
      "instrument_ids[]",
      () => {
        const at = new Date(Date.parse(lastTrade()) - 4 * 3_600_000).toISOString().replace("Z", "5-04:00");
        const vix = { instrument_id: VIX_ID, symbol: "VIX", value: account.price("^VIX"), state: "" };
        return { quotes: [{ ...vix, venue_timestamp: at, updated_at: at }] };
      },
    ],
    get_index_historicals: [
      "instrument_ids[] start_time end_time? interval",
      ({ start_time, interval }) => {
        const bars = barsBefore("^VIX", marketDay(now()), "value", start_time);
        return { results: [{ instrument_id: VIX_ID, symbol: "VIX", interval, bars }] };
      },
    ],
    get_watchlists: [
      "",
      () => ({
        watchlists: Object.entries(watchlists).map(([name, { length }]) => ({
          id: `list-${name}`,
          display_name: name,
          owner_type: "custom",
          item_count: length,
        })),
      }),
    ],
    get_watchlist_items: [
      "list_id",
      ({ list_id }) => ({
        has_futures_contracts: false,
        items: watchlists[list_id.slice(5)].map((symbol) => ({
          object_id: `object-${symbol}`,
          symbol,
          object_type: symbol.endsWith("-USD") ? "currency_pair" : "instrument",
        })),
      }),
    ],
    get_scans: [
      "",
      () => ({
        scans: Object.keys(scans).map((title) => ({
          scan_id: `scan-${title}`,
          title,
          filter_summary: null,
          column_count: 0,
          columns: null,
          cortex_managed: false,
        })),
      }),
    ],
    run_scan: [
      "scan_id",
      ({ scan_id }) => {
        const results = scans[scan_id.slice(5)].map((ticker) => ({
          ticker,
          instrument_id: `instrument-${ticker}`,
          instrument_type: "EQUITY",
          columns: {},
        }));
        return { result: { scan_id, scan_title: "", total_items: results.length, results, cortex_managed: false } };
      },
    ],
  };
}
