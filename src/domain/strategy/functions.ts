import { valueAt } from "../market/bars.ts";
import { atr, bollinger, ema, highest, lowest, macd, rsi, sma, stddev } from "../market/indicators.ts";
import { phrase, type Text } from "../words/phrase.ts";
import { constantOf, type Figure, type Params, partsOf, type Test } from "./expression.ts";

export const BAR_FIELDS = ["open", "high", "low", "close", "volume"] as const;

/** Twenty years of bars. */
const MAX_PERIOD = 5000;

const NO_BARS = new Float64Array(0);

interface StrategyFunction {
  /** What may go between its brackets. A series comes before any constant. */
  forms: string[][];
  /** The fields that it reads where the call gives no series. */
  reads: string[];
  /** How many bars a value depends on, if not on all that came before. */
  reach?(constants: number[]): number;
  compute(series: Float64Array[], constants: number[]): Float64Array;
}

export const isSeries = (argument: string): boolean => ["series", "a", "b"].includes(argument);

const smoothing = (indicator: typeof sma): StrategyFunction => ({
  forms: [["period"], ["series", "period"]],
  reads: ["close"],
  compute: ([series = NO_BARS], [period = Number.NaN]) => indicator(series, period),
});

const rolling = (indicator: typeof sma): StrategyFunction => ({
  ...smoothing(indicator),
  reach: ([period = 1]) => period,
});

const band = (side: "upper" | "lower"): StrategyFunction => ({
  forms: [[], ["period"], ["period", "deviations"]],
  reads: ["close"],
  reach: ([period = 20]) => period,
  compute: ([close = NO_BARS], constants) => bollinger(close, ...constants)[side],
});

const macdLine = (line: "macd" | "signal"): StrategyFunction => ({
  forms: [[], ["fast", "slow", "signal"]],
  reads: ["close"],
  compute: ([close = NO_BARS], constants) => macd(close, ...constants)[line],
});

/** Those that read only the bar itself. */
export const POINTWISE: Record<string, (first: number, second: number) => number> = {
  min: Math.min,
  max: Math.max,
  abs: Math.abs,
};

const pointwise = (name: string, form: string[]): StrategyFunction => ({
  forms: [form],
  reads: [],
  reach: () => 1,
  compute: ([first = NO_BARS, second = first]) =>
    first.map((value, index) => POINTWISE[name]?.(value, valueAt(second, index)) ?? Number.NaN),
});

function peak(values: Float64Array): Float64Array {
  let best = Number.NaN;
  return values.map((value) => {
    if (value > best || Number.isNaN(best)) best = value;
    return best;
  });
}

export const FUNCTIONS = new Map<string, StrategyFunction>(
  Object.entries({
    sma: rolling(sma),
    ema: smoothing(ema),
    rsi: smoothing(rsi),
    stddev: rolling(stddev),
    highest: rolling(highest),
    lowest: rolling(lowest),
    bollingerUpper: band("upper"),
    bollingerLower: band("lower"),
    macd: macdLine("macd"),
    macdSignal: macdLine("signal"),
    min: pointwise("min", ["a", "b"]),
    max: pointwise("max", ["a", "b"]),
    abs: pointwise("abs", ["a"]),
    peak: { forms: [[], ["series"]], reads: ["close"], compute: ([series = NO_BARS]) => peak(series) },
    atr: {
      forms: [["period"]],
      reads: ["high", "low", "close"],
      compute: ([high = NO_BARS, low = NO_BARS, close = NO_BARS], [period = Number.NaN]) =>
        atr({ high, low, close }, period),
    },
  } satisfies Record<string, StrategyFunction>),
);

/** Why a figure cannot be a count, or null if it can. */
export function countProblem(what: () => Text, figure: Figure, params: Params, least: number): Text | null {
  const count = constantOf(figure, params);
  if (count === null) return phrase("expression.notConstant", { what: what() });
  if (Number.isInteger(count) && count >= least && count <= MAX_PERIOD) return null;
  return phrase("expression.badCount", { what: what(), count, least, most: MAX_PERIOD });
}

/** What is wrong with an expression's periods under these parameters. A negative offset would see the future. */
export const periodProblems = (expression: Figure | Test, params: Params): Text[] =>
  partsOf(expression).flatMap((part) => {
    if ("bars" in part) return countProblem(() => phrase("expression.barsAgo"), part.bars, params, 0) ?? [];
    if (part.kind !== "call") return [];
    const { name, constants } = part;
    return constants.flatMap((constant, position) => {
      if (position === 0 || !name.startsWith("bollinger"))
        return countProblem(() => phrase("expression.periodOf", { name }), constant, params, 1) ?? [];
      return constantOf(constant, params) === null ? phrase("expression.onlyConstants", { name }) : [];
    });
  });
