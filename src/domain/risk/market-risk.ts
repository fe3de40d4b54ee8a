import { valueAt } from "../market/bars.ts";
import { orNull } from "../market/statistics.ts";
import { type Currency, toCents } from "../money/currency.ts";
import type { Maybe } from "../money/unknown.ts";
import { type Day, dayNumber } from "../time.ts";
import { jointOf, returnsOn, type Track } from "./track.ts";

export const SESSIONS_IN_YEAR = 252;

/** Fewer daily returns than this measure nothing. */
export const LEAST_RETURNS = 20;

export const MARKET_FALL = 0.2;

/** Each from the S&P 500's highest close to its lowest. */
const SCENARIOS = [
  { name: "2008", from: "2007-10-09", to: "2009-03-09" },
  { name: "2020", from: "2020-02-19", to: "2020-03-23" },
  { name: "2022", from: "2022-01-03", to: "2022-10-12" },
];

/** The sessions that risk is measured on, and the benchmark. */
export interface Market {
  days: Int32Array;
  track: Track;
  returns: Float64Array;
}

/** A holding, or cash in a foreign currency, with enough of a past to measure. `beta` is NaN with no benchmark. */
export interface Measured {
  name: string;
  /** In the base currency. */
  value: number;
  track: Track;
  returns: Float64Array;
  count: number;
  beta: number;
  variance: number;
}

export interface Scenario {
  name: string;
  from: Day;
  to: Day;
  return: number | null;
  gain: Maybe;
  benchmark: number | null;
  /** What had no prices then, and goes by its beta. */
  estimated: string[];
}

export interface MarketRisk {
  beta: number | null;
  /** Yearly. */
  volatility: number | null;
  lossIfMarketFalls: Maybe;
  scenarios: Scenario[];
}

export const marketOf = (days: Int32Array, track: Track): Market => ({ days, track, returns: returnsOn(track, days) });

export function measure(name: string, value: number, track: Track, market: Market): Measured | null {
  const returns = returnsOn(track, market.days);
  const { count, covariance: variance } = jointOf(returns, returns);
  if (count < LEAST_RETURNS) return null;
  const joint = jointOf(returns, market.returns);
  const beta = joint.count < LEAST_RETURNS ? Number.NaN : joint.covariance / joint.variances[1];
  return { name, value, track, returns, count, beta, variance };
}

const summed = <Part>(parts: readonly Part[], of: (part: Part) => number): number =>
  parts.reduce((all, part) => all + of(part), 0);

export const yearly = (dailyVariance: number): number => Math.sqrt(Math.max(0, dailyVariance) * SESSIONS_IN_YEAR);

/**
 * What each part adds to the variance of the daily gain, in money. On a day with no price a part moves by its beta,
 * and keeps the variance that the market does not explain, so that a young holding does not look calm.
 */
export function varianceParts(parts: readonly Measured[], market: Market): number[] {
  const gains = parts.map(({ value, returns, beta }) =>
    returns.map((own, day) => value * (Number.isNaN(own) ? beta * valueAt(market.returns, day) || 0 : own)),
  );
  const whole = market.returns.map((_, day) => summed(gains, (gain) => valueAt(gain, day)));
  return parts.map(({ value, returns, count, beta, variance }, index) => {
    const explained = beta * jointOf(returns, market.returns).covariance || 0;
    const unseen = value ** 2 * Math.max(0, variance - explained) * (1 - count / returns.length);
    return jointOf(gains[index] ?? whole, whole).covariance + unseen;
  });
}

export const betaOf = (parts: readonly Pick<Measured, "value" | "beta">[], equity: number): number | null =>
  equity > 0 ? orNull(summed(parts, ({ value, beta }) => value * beta) / equity) : null;

/** The figures of an account worth `equity`, whose other money is cash in the base currency. NaN makes all unknown. */
export function marketRiskOf(
  parts: readonly Measured[],
  equity: number,
  market: Market,
  currency: Currency,
): MarketRisk {
  const known = equity > 0 ? equity : Number.NaN;
  const inMoney = (share: number | null): Maybe =>
    share === null ? null : toCents(share * known, currency).toString();
  const beta = betaOf(parts, known);
  const scenarios = SCENARIOS.map((scenario): Scenario => {
    const over = (track: Track): number => track(dayNumber(scenario.to)) / track(dayNumber(scenario.from)) - 1;
    const benchmark = over(market.track);
    const young = parts.filter(({ track }) => Number.isNaN(over(track)));
    const gain = summed(
      parts,
      (part) => part.value * (young.includes(part) ? Math.max(-1, part.beta * benchmark) : over(part.track)),
    );
    const share = orNull(gain / known);
    const estimated = share === null ? [] : young.map(({ name }) => name);
    return { ...scenario, return: share, gain: inMoney(share), benchmark: orNull(benchmark), estimated };
  });
  return {
    beta,
    volatility: orNull(yearly(summed(varianceParts(parts, market), (part) => part)) / known),
    lossIfMarketFalls: inMoney(beta && beta * MARKET_FALL),
    scenarios,
  };
}

/** By one name and then the other. Null where two share too few days, or one never moved. */
export function correlationsOf(parts: readonly Measured[]): Record<string, Record<string, number | null>> {
  const between = (first: Measured, second: Measured): number | null => {
    const { count, covariance, variances } = jointOf(first.returns, second.returns);
    const correlation = covariance / Math.sqrt(variances[0] * variances[1]);
    return count < LEAST_RETURNS ? null : orNull(Number(correlation.toFixed(6)));
  };
  return Object.fromEntries(
    parts.map((first) => [
      first.name,
      Object.fromEntries(parts.map((second) => [second.name, between(first, second)])),
    ]),
  );
}
