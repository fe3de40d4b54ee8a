import { type Bars, valueAt } from "../market/bars.ts";
import type { Text } from "../words/phrase.ts";
import { distinct, phrase } from "../words/phrase.ts";
import {
  ARITHMETIC,
  type Condition,
  constantOf,
  type Figure,
  type Params,
  partsOf,
  type Test,
  writeFigure,
  writeValue,
} from "./expression.ts";
import { FUNCTIONS } from "./functions.ts";
import { both, comparerOf, either, opposite, type Truths, UNDEFINED } from "./truth.ts";

/** About 35 MB for thirty years of bars, which bounds a sweep's memory. */
const CACHED_COLUMNS = 600;

/** Evaluates expressions over whole columns. No value depends on a later bar. */
export interface Evaluator {
  length: number;
  /** NaN where undefined. The column is shared: do not write to it. */
  figure(figure: Figure, params: Params): Float64Array;
  /** A new column, the caller's to keep. */
  test(test: Test, params: Params): Truths;
}

function shifted<Column extends Float64Array | Truths>(column: Column, bars: number, missing: number): Column {
  column.copyWithin(bars, 0).fill(missing, 0, bars);
  return column;
}

export function evaluatorOver(
  length: number,
  fields: Readonly<Record<string, Float64Array>>,
  room = CACHED_COLUMNS,
): Evaluator {
  const cache = new Map<string, Float64Array>();
  const compare = comparerOf(length);
  const filled = (value: number): Float64Array => new Float64Array(length).fill(value);
  const field = (name: string): Float64Array => fields[name] ?? filled(Number.NaN);
  const count = (node: Figure, params: Params): number => constantOf(node, params) ?? Number.NaN;

  function compute(node: Figure, params: Params): Float64Array {
    switch (node.kind) {
      case "number":
      case "param":
        return filled(count(node, params));
      case "field":
        return field(node.name);
      case "ago":
        return shifted(figure(node.of, params).slice(), count(node.bars, params), Number.NaN);
      case "arithmetic": {
        const [left, right, apply] = [figure(node.left, params), figure(node.right, params), ARITHMETIC[node.operator]];
        const result = new Float64Array(length);
        for (let index = 0; index < length; index++) result[index] = apply(valueAt(left, index), valueAt(right, index));
        return result;
      }
      case "call": {
        const series = (position = 0): Float64Array =>
          figure(node.series[position] ?? { kind: "field", name: "close" }, params);
        const constants = node.constants.map((constant) => count(constant, params));
        return FUNCTIONS.get(node.name)?.compute({ field, series, constants }) ?? filled(Number.NaN);
      }
    }
  }

  function figure(node: Figure, params: Params): Float64Array {
    const key = writeFigure(node, params);
    const column = cache.get(key) ?? compute(node, params);
    // A map keeps its order, so setting a key afresh leaves the least recently used one first.
    cache.delete(key);
    cache.set(key, column);
    if (cache.size > room) cache.delete(cache.keys().next().value ?? key);
    return column;
  }

  function test(node: Test, params: Params): Truths {
    switch (node.kind) {
      case "compare":
        return compare(node.operator, figure(node.left, params), figure(node.right, params));
      case "and":
        return both(test(node.left, params), test(node.right, params));
      case "or":
        return either(test(node.left, params), test(node.right, params));
      case "not":
        return opposite(test(node.of, params));
      case "held":
        return shifted(test(node.of, params), count(node.bars, params), UNDEFINED);
    }
  }

  return { length, figure, test };
}

/** `symbols` is how many evaluators share the memory. */
export const evaluatorOf = ({ days: _, ...fields }: Bars, symbols = 1): Evaluator =>
  evaluatorOver(fields.close.length, fields, Math.max(20, CACHED_COLUMNS / symbols));

/** A condition with the figures it compared at one bar: `a dip (rsi(14) is 54.20)`. */
export function describeCondition(
  evaluator: Evaluator,
  { words, text, test }: Condition,
  params: Params,
  bar = evaluator.length - 1,
): Text {
  const figures = partsOf(test)
    .flatMap((part) => (part.kind === "compare" ? [part.left, part.right] : []))
    .flatMap((figure) => {
      // The owner's words stand for their thresholds. Bare text shows a parameter's name, which needs its value.
      if (figure.kind === "param" && !words)
        return phrase("screen.figure", { name: figure.name, value: params[figure.name] ?? null });
      if (constantOf(figure, params) !== null) return [];
      const value = valueAt(evaluator.figure(figure, params), bar);
      return phrase("screen.figure", {
        name: writeFigure(figure, params),
        value: Number.isFinite(value) ? writeValue(value) : phrase("screen.undefined"),
      });
    });
  const condition = words ?? text;
  return figures.length > 0 ? phrase("screen.withFigures", { condition, figures: distinct(figures) }) : condition;
}
