import type { Research } from "../../../desk/ports/research.ts";
import { marketDay } from "../../../domain/market/calendar.ts";
import type { Fundamentals } from "../../../domain/market/research.ts";
import { isDay } from "../../../domain/time.ts";
import { isListed, theirSymbol } from "../us-symbols.ts";
import type { Client } from "./client.ts";
import type { Reply } from "./replies.ts";
import { bySymbol } from "./symbols.ts";

type Row = Reply<"get_equity_fundamentals">["results"][number];

/** Robinhood has no flag for a fund, but files them all under one industry. */
const FUND_INDUSTRY = "Investment Trusts Or Mutual Funds";

export const fundamentalsOf = (client: Client): ((symbol: string) => Promise<Row | null>) =>
  bySymbol(10, async (symbols) => (await client.call("get_equity_fundamentals", { symbols })).results);

function valuesOf(row: Row | null): Fundamentals["values"] {
  const given = { marketCap: row?.market_cap, peRatio: row?.pe_ratio, priceToBook: row?.pb_ratio };
  return {
    ...Object.fromEntries(
      Object.entries(given).flatMap(([id, value]) => (Number(value) > 0 ? [[id, Number(value)]] : [])),
    ),
    ...(row?.dividend_yield && { dividendYield: Number(row.dividend_yield) / 100 }),
  };
}

/** Robinhood's valuation and earnings date, over what `wider` knows: it has no news, margins or growth. */
export function robinhoodResearch(client: Client, wider: Research): Research {
  const fundamentalsFor = fundamentalsOf(client);
  return {
    ...wider,
    // Robinhood's own dates come only with the rest.
    dates: undefined,
    async company(symbol, at) {
      if (!isListed(symbol)) return wider.company(symbol, at);
      const [known, row, reports] = await Promise.all([
        wider.company(symbol, at),
        fundamentalsFor(symbol).catch(() => null),
        client.call("get_earnings_results", { symbol: theirSymbol(symbol) }).catch(() => null),
      ]);
      const values = valuesOf(row);
      const [day] = (reports?.results.flatMap(({ report }) => report?.date ?? []) ?? [])
        .filter((date) => isDay(date) && date >= marketDay(at))
        .sort();
      const exDay = row?.ex_dividend_date;
      const other = known.fundamentals;
      // Accounts kept in another currency cannot take a market value in dollars.
      const adds = Object.keys(values).length > 0 && (other?.currency ?? "USD") === "USD";
      const source = other ? `${other.source} and Robinhood` : "Robinhood";
      const isFund = row?.industry === FUND_INDUSTRY && !day;
      return {
        ...known,
        company: isFund
          ? { name: symbol, exchange: null, industry: FUND_INDUSTRY, ...known.company, isFund }
          : known.company,
        fundamentals: adds ? { knownAt: at, source, currency: "USD", values: { ...other?.values, ...values } } : other,
        earnings: day ? { knownAt: at, day } : known.earnings,
        exDividend: exDay && isDay(exDay) && exDay >= marketDay(at) ? { knownAt: at, day: exDay } : known.exDividend,
        gaps: known.gaps.filter(({ part }) => !(part === "earnings" && day)),
      };
    },
  };
}
