import { isOpen, lastBegunDay, marketDay } from "../../../src/domain/market/calendar.ts";
import { addDays, dayOf } from "../../../src/domain/time.ts";

const ID = "a7932b15-f816-4f83-921e-998b524487b0";

const barOf = (day, o, h, l, c, v) => ({ t: `${day}T05:00:00Z`, o, h, l, c, v: Math.round(v), n: 1, vw: c });

function barsIn(given) {
  const { days = [], open, high, low, close, volume } = given?.bars ?? given ?? {};
  return Array.from(days, (day, at) => barOf(dayOf(day), open[at], high[at], low[at], close[at], volume[at]));
}

/** A page can be shorter than was asked for, and still have another after it. */
function paged(rows, { page_token = 0, limit }, most) {
  const end = Number(page_token) + Math.min(limit, most);
  return [rows.slice(Number(page_token), end), end < rows.length ? `${end}` : null];
}

function actionsOf(symbol, { splits = [], dividends = [], spinOffs = [] }) {
  const dated = (day, processed = day) => ({ id: ID, ex_date: day, process_date: processed });
  const cusips = { cusip: "1", old_cusip: "1", new_cusip: "2", source_cusip: "1" };
  return [
    ...splits.map(({ day, to, from }) => [
      Number(to) > Number(from) ? "forward_splits" : "reverse_splits",
      { ...dated(day), ...cusips, symbol, new_rate: Number(to), old_rate: Number(from) },
    ]),
    ...dividends.map(({ day, amount }) => [
      "cash_dividends",
      { ...dated(day, addDays(day, 20)), ...cusips, symbol, rate: Number(amount), foreign: false, special: false },
    ]),
    ...spinOffs.map(({ day, into, rate }) => [
      "spin_offs",
      { ...dated(day), ...cusips, source_symbol: symbol, new_symbol: into, source_rate: 1, new_rate: rate },
    ]),
  ];
}

/**
 * The market data host. `find(symbol)` gives bars as they traded, or `{bars, splits?, dividends?, spinOffs?, news?}`,
 * and `price(symbol)` the last trade. `pageSize` is the most bars in a page.
 */
export function dataRoutes({ find, now, price = () => null, pageSize = 10_000 }) {
  const begun = (symbol) => barsIn(find(symbol)).filter(({ t }) => t.slice(0, 10) <= lastBegunDay(now(), "us"));

  function snapshotOf(symbol) {
    const [dailyBar, prevDailyBar] = begun(symbol).reverse();
    const t = isOpen(now()) ? now() : `${dailyBar?.t.slice(0, 10)}T19:59:00Z`;
    const latestTrade = { t, p: Number(price(symbol) ?? dailyBar?.c), s: 100, c: ["@"], i: 1, x: "V", z: "C" };
    return dailyBar ? [[symbol, { dailyBar, prevDailyBar, latestTrade }]] : [];
  }

  return {
    "GET /v2/stocks/bars"({ query }) {
      if (query.feed !== "sip" || query.adjustment !== "raw") return [400, { message: "only raw bars are kept here" }];
      const rows = begun(query.symbols).filter(({ t }) => t >= (query.start ?? now()));
      const [page, next_page_token] = paged(rows, query, pageSize);
      return [200, { bars: page.length > 0 ? { [query.symbols]: page } : {}, next_page_token }];
    },
    "GET /v2/stocks/snapshots": ({ query }) => [200, Object.fromEntries(query.symbols.split(",").flatMap(snapshotOf))],
    "GET /v1/corporate-actions"({ query }) {
      const { symbols, start = marketDay(now()), end = marketDay(now()) } = query;
      const rows = actionsOf(symbols, find(symbols) ?? {}).filter(
        ([, { process_date: day }]) => day >= start && day <= end,
      );
      const [page, next_page_token] = paged(rows, query, 1000);
      const corporate_actions = {};
      for (const [kind, row] of page) corporate_actions[kind] = [...(corporate_actions[kind] ?? []), row];
      return [200, { corporate_actions, next_page_token }];
    },
    "GET /v1beta1/news"({ query: { symbols, start, end = now(), limit } }) {
      const news = (find(symbols)?.news ?? [])
        .filter(({ created_at }) => created_at >= start && created_at <= end)
        .map((story, id) => ({
          id,
          author: "A desk",
          content: "Words",
          summary: "Words",
          images: [],
          symbols: [symbols],
          source: "benzinga",
          updated_at: story.created_at,
          ...story,
        }));
      return [200, { news: news.slice(0, limit), next_page_token: null }];
    },
  };
}
