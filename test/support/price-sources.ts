import { onTestFinished, vi } from "vitest";
import { listingOf } from "../../src/domain/market/listing.ts";
import { dayNumber, dayOf } from "../../src/domain/time.ts";
import { dataRoutes } from "./alpaca/data-routes.ts";
import { tempDir } from "./cli.ts";
import { loopback } from "./loopback.ts";
import { chartOf, chartTime } from "./yahoo-charts.ts";

const rowsOf = ({ days, ...columns }) =>
  Array.from(days, (day, at) => ({
    day: dayOf(day),
    ...Object.fromEntries(Object.entries(columns).map(([name, column]) => [name, column[at]])),
  }));

const since = (splits, day) =>
  splits.filter((split) => split.day > day).reduce((factor, { to, from }) => (factor * to) / from, 1);

/** Each source's reply from `find(symbol)`, which gives `{rows, splits, dividends}` as they traded. */
const REPLIES = {
  yahoo({ pathname, searchParams }, find) {
    const symbol = decodeURIComponent(pathname.split("/").at(-1));
    const found = pathname.includes("/chart/") && find(symbol);
    if (!found) return [404, { chart: { result: null, error: { code: "Not Found" } } }];
    const { unit, timeZone } = listingOf(symbol);
    const scaleOn = (day) => (unit === "GBp" ? 100 : 1) / since(found.splits, day);
    const timeOf = ({ day }) => chartTime(dayNumber(day));
    const asked = (items) => items.filter((item) => timeOf(item) >= searchParams.get("period1"));
    const rows = asked(found.rows);
    const column = (name) => rows.map((row) => Math.fround(row[name] * scaleOn(row.day)));
    const keyed = (items, more) =>
      Object.fromEntries(asked(items).map((item) => [timeOf(item), { date: timeOf(item), ...more(item) }]));
    const bars = {
      days: rows.map(({ day }) => dayNumber(day)),
      ...Object.fromEntries(["open", "high", "low", "close"].map((name) => [name, column(name)])),
      volume: rows.map(({ day, volume }) => volume * since(found.splits, day)),
    };
    const events = {
      splits: keyed(found.splits, ({ to, from }) => ({ numerator: Number(to), denominator: Number(from) })),
      dividends: keyed(found.dividends, ({ day, amount, currency }) => ({
        amount: currency ? Number(amount) : amount * scaleOn(day),
        currency,
      })),
    };
    // The real heading is about this long, and comes with every reply.
    return [200, chartOf(bars, { events, currency: unit, exchangeTimezoneName: timeZone, rest: "x".repeat(1000) })];
  },
  tiingo({ pathname, searchParams }, find, { headers }) {
    if (headers.authorization !== "Token free-key") return [403, { detail: "Invalid token." }];
    const found = find(pathname.split("/").at(-2));
    if (!found) return [404, { detail: "Error: Ticker not found" }];
    const lines = found.rows
      .filter(({ day }) => day >= searchParams.get("startDate"))
      .map(({ day, ...figures }) => ({
        date: `${day}T00:00:00.000Z`,
        ...figures,
        adjClose: figures.close / 7,
        divCash: Number(found.dividends.find((paid) => paid.day === day)?.amount ?? 0),
        splitFactor: Number(
          since(
            found.splits.filter((split) => split.day === day),
            "",
          ).toFixed(10),
        ),
      }));
    return [200, lines];
  },
  tencent({ search, searchParams }, find) {
    if (search.includes("%2C")) return [501, ""];
    const [code, , start, end, count, adjustment] = searchParams.get("param").split(",");
    const found = find(
      { sh: `${code.slice(2)}.SS`, sz: `${code.slice(2)}.SZ`, hk: `${code.slice(3)}.HK` }[code.slice(0, 2)],
    );
    if (!found || adjustment) return [200, { code: 0, msg: "param error", data: [] }];
    const lot = /^(hk|sh688)/.test(code) ? 1 : 100;
    const remarksOn = (day) => {
      const [split, paid] = [found.splits, found.dividends].map((events) => events.find((event) => event.day === day));
      const said = `${split ? `转${(10 * split.to) / split.from - 10}股` : ""}${paid ? `派${10 * paid.amount}元` : ""}`;
      return found.remarks?.[day] ?? (said ? { cqr: day, FHcontent: `10${said}` } : []);
    };
    const day = found.rows
      .filter((row) => row.day >= start && row.day <= (end || "9999"))
      .slice(-Math.min(count, 500))
      .map(({ day, open, close, high, low, volume }) =>
        [day, ...[open, close, high, low, volume / lot].map(String)].concat(remarksOn(day)),
      );
    return [200, { code: 0, msg: "", data: { [code]: { day, qt: { [code]: ["1", "样例股份"] } } } }];
  },
  alpaca({ pathname, searchParams }, find) {
    const route = dataRoutes({ find, now: () => new Date().toISOString() })[`GET ${pathname.replace("/alpaca", "")}`];
    return route({ query: Object.fromEntries(searchParams) });
  },
  frankfurter({ pathname, searchParams }, find) {
    const [base, quote] = [searchParams.get("base"), searchParams.get("symbols") ?? searchParams.get("quotes")];
    const from = searchParams.get("from") ?? /\/v1\/(.+)\.\.$/.exec(pathname)[1];
    const rows = find(`${base}${quote}=X`)?.rows.filter(({ day }) => day >= from);
    if (!rows?.length) return [404, { message: "not found" }];
    if (pathname.endsWith("/v2/rates"))
      return [200, rows.map(({ day, close }) => ({ date: day, base, quote, rate: close }))];
    return [
      200,
      { amount: 1, base, rates: Object.fromEntries(rows.map(({ day, close }) => [day, { [quote]: close }])) },
    ];
  },
  cboe(_, find) {
    const lines = (find("^VIX")?.rows ?? []).map(({ day, open, high, low, close }) =>
      [day.replace(/(\d+)-(\d+)-(\d+)/, "$2/$3/$1"), open, high, low, close].join(),
    );
    return [200, `DATE,OPEN,HIGH,LOW,CLOSE\r\n${lines.join("\r\n")}\r\n`];
  },
  fred({ searchParams }, find) {
    const id = searchParams.get("id");
    const found = find({ VIXCLS: "^VIX", DGS10: "^TNX" }[id]);
    if (!found) return [404, "<html>Page not found</html>"];
    const lines = found.rows
      .filter(({ day }) => day >= searchParams.get("cosd"))
      .map(({ day, close }) => `${day},${close}`);
    return [200, `observation_date,${id}\n${lines.join("\n")}\n2099-01-01,\n`];
  },
};

/** Ways for a source to fail, for `trouble`. */
export const answering =
  (status, body = "", headers = {}) =>
  (response) =>
    response.writeHead(status, headers).end(body);

/**
 * Stands in for every price source for one test, with an empty cache and a key for Tiingo. `market` is
 * `{ACME: bars}` or `{ACME: {bars, splits?, dividends?}}` as they traded, and is read on each request. Setting
 * `trouble.yahoo` answers in Yahoo's place, and `only.yahoo` gives it a market of its own.
 */
export async function serveSources(market) {
  const [trouble, only, asked] = [{}, {}, []];
  const { url } = await loopback((request, response) => {
    const address = new URL(request.url, "http://localhost");
    const source = address.pathname.split("/")[1];
    const find = (symbol) => {
      const given = (only[source] ?? market)[symbol];
      return given && { splits: [], dividends: [], ...given, rows: rowsOf(given.bars ?? given) };
    };
    const [status, reply] = trouble[source] ? [] : REPLIES[source](address, find, request);
    const body = typeof reply === "string" ? reply : (JSON.stringify(reply) ?? "");
    asked.push({ source, url: request.url, bytes: body.length });
    return trouble[source] ? trouble[source](response) : response.writeHead(status).end(body);
  });
  const env = { COUNTERSIGN_HOME: tempDir("home"), TIINGO_API_KEY: "free-key" };
  for (const source of Object.keys(REPLIES)) env[`COUNTERSIGN_${source.toUpperCase()}_URL`] = `${url}/${source}`;
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
  return { trouble, only, asked, env, askedOf: (name) => asked.filter(({ source }) => source === name) };
}

/** Sets the real clock, which is what a cache's age is measured by, for the rest of one test. */
export function clockAt(instant) {
  vi.useFakeTimers({ toFake: ["Date"], now: new Date(instant) });
  onTestFinished(() => vi.useRealTimers());
  return new Date(instant).toISOString();
}
