import { aFew } from "../../domain/ledger/cautions.ts";
import { valueAt } from "../../domain/market/bars.ts";
import { orNull } from "../../domain/market/statistics.ts";
import { type Currency, toCents } from "../../domain/money/currency.ts";
import { type Maybe, shareOf, total } from "../../domain/money/unknown.ts";
import type { MarketRisk } from "../../domain/risk/market-risk.ts";
import { correlationsOf, LEAST_RETURNS, marketRiskOf, varianceParts, yearly } from "../../domain/risk/market-risk.ts";
import { type Day, dayOf } from "../../domain/time.ts";
import { phrase, type Text } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";
import { type AtRisk, type Measuring, measureAll } from "./at-risk.ts";

/** Correlations are given among this many of the largest holdings. */
const CORRELATED_AT_MOST = 20;

export interface HoldingRisk {
  symbol: string;
  value: Maybe;
  weight: number | null;
  beta: number | null;
  volatility: number | null;
  /** Of the variance of all that is measured. It is negative for what steadies the rest. */
  riskShare: number | null;
  /** The daily returns that its figures rest on. */
  days: number;
  lossToStop: Maybe;
  withoutStop: Maybe;
}

/** Losses are positive. While anything is `unmeasured` the whole account's figures are null, and `measured` has the rest's. */
export interface Risk extends MarketRisk {
  currency: Currency;
  equity: Maybe;
  benchmark: string;
  /** The daily returns in the window, and its last session. */
  days: number;
  through: Day | null;
  lossToStops: Maybe;
  lossToStopsShare: number | null;
  withoutStop: Maybe;
  /** The riskiest first. */
  holdings: HoldingRisk[];
  correlations: Record<string, Record<string, number | null>>;
  unmeasured: string[];
  measured: (MarketRisk & { value: Maybe }) | null;
  warnings: Text[];
}

function gapsIn({ market, measured, unmeasured }: Measuring, benchmark: string): Text[] {
  const parts = [...measured.values()];
  const young = parts.filter(({ count }) => count < market.returns.length).map(({ name }) => name);
  const symbols = aFew(unmeasured.map(({ symbol, currency }) => symbol ?? currency));
  return [
    market.returns.filter(Number.isFinite).length < LEAST_RETURNS &&
      parts.length + unmeasured.length > 0 &&
      phrase("risk.noBenchmark", { benchmark }),
    unmeasured.length > 0 && phrase("risk.unmeasured", { symbols, least: LEAST_RETURNS }),
    young.length > 0 && phrase("risk.young", { symbols: aFew(young) }),
  ].flatMap((gap) => gap || []);
}

/** The figures of what is at risk, in the base currency and against the benchmark of `desk`. */
export async function riskOfAll(desk: Desk, all: readonly AtRisk[], equity: Maybe): Promise<Risk> {
  const { currency, benchmark } = desk.settings;
  const measuring = await measureAll(desk, all);
  const { market, measured, unmeasured } = measuring;
  const parts = [...measured.values()];
  const cents = (amount: Maybe | number): Maybe =>
    amount === null || Number.isNaN(amount) ? null : toCents(amount, currency).toString();
  const variances = varianceParts(parts, market);
  const variance = variances.reduce((whole, part) => whole + part, 0);
  const holdings = all.flatMap((item): HoldingRisk[] => {
    const part = measured.get(item);
    if (!item.symbol) return [];
    const value = cents(item.value);
    return [
      {
        symbol: item.symbol,
        value,
        weight: shareOf(value, equity),
        beta: part ? orNull(part.beta) : null,
        volatility: part ? yearly(part.variance) : null,
        riskShare: part ? orNull((variances[parts.indexOf(part)] ?? Number.NaN) / variance) : null,
        days: part?.count ?? 0,
        lossToStop: cents(item.lossToStop),
        withoutStop: cents(item.withoutStop),
      },
    ];
  });
  const largest = [...measured]
    .flatMap(([{ symbol }, part]) => (symbol ? part : []))
    .sort((a, b) => Math.abs(b.value) - Math.abs(a.value));
  const rest = all.reduce((worth, item) => (unmeasured.includes(item) ? worth : worth + item.value), 0);
  const isWhole = unmeasured.length === 0;
  // An account that was never read has no holdings in its books, and may have any at the broker.
  const ofAll = (amounts: Maybe[]): Maybe => (equity === null && all.length === 0 ? null : total(amounts));
  const lossToStops = ofAll(holdings.map(({ lossToStop }) => lossToStop));
  return {
    currency,
    equity,
    benchmark,
    days: market.returns.length,
    through: market.days.length > 0 ? dayOf(valueAt(market.days, market.days.length - 1)) : null,
    ...marketRiskOf(parts, isWhole ? Number(equity ?? Number.NaN) : Number.NaN, market, currency),
    lossToStops,
    lossToStopsShare: shareOf(lossToStops, equity),
    withoutStop: ofAll(holdings.map(({ withoutStop }) => withoutStop)),
    holdings: holdings.sort((a, b) => (b.riskShare ?? -1) - (a.riskShare ?? -1)),
    correlations: correlationsOf(largest.slice(0, CORRELATED_AT_MOST)),
    unmeasured: unmeasured.map((item) => item.symbol ?? item.currency),
    measured: isWhole ? null : { value: cents(rest), ...marketRiskOf(parts, rest, market, currency) },
    warnings: gapsIn(measuring, benchmark),
  };
}
