import { type PriceHistory, valueAt } from "../market/bars.ts";
import { totalReturn } from "../market/total-return.ts";
import { memoized } from "../memoized.ts";
import {
  ARITHMETIC,
  changeOf,
  constantOf,
  type Figure,
  type Params,
  type Span,
  type Test,
  writeFigure,
} from "./expression.ts";
import { FUNCTIONS } from "./functions.ts";
import { knownCloses } from "./known-closes.ts";
import { daysBack, type LongBars, longBarsOf, longField, overLongBars } from "./long-bars.ts";
import { both, comparerOf, either, opposite, type Truths, UNDEFINED } from "./truth.ts";

/** About 35 MB for thirty years of bars, which bounds a sweep's memory. */
const CACHED_COLUMNS = 600;

/** Evaluates expressions over whole columns of daily closes. No value depends on a later bar. */
export interface Evaluator {
  length: number;
  /** NaN where undefined. The column is shared: do not write to it. */
  figure(figure: Figure, params: Params, span?: Span): Float64Array;
  /** A new column, the caller's to keep. */
  test(test: Test, params: Params, span?: Span): Truths;
}

/** What an evaluator reads. A field or a symbol that is not there is undefined at every bar. */
interface Source {
  days: Int32Array;
  field(name: string): Float64Array | undefined;
  /** `known` is its latest bar at each of ours. */
  other?(symbol: string): { evaluator: Evaluator; known: Int32Array } | null;
}

function figuresAt(column: Float64Array, positions: Int32Array): Float64Array {
  const result = new Float64Array(positions.length);
  for (let index = 0; index < result.length; index++) {
    const position = valueAt(positions, index);
    result[index] = position < 0 ? Number.NaN : valueAt(column, position);
  }
  return result;
}

const truthsAt = (column: Truths, positions: Int32Array): Truths =>
  new Uint8Array(positions.length).map((_, index) => column[valueAt(positions, index)] ?? UNDEFINED);

function combined(
  left: Float64Array,
  right: Float64Array,
  apply: (left: number, right: number) => number,
): Float64Array {
  const result = new Float64Array(left.length);
  for (let index = 0; index < result.length; index++)
    result[index] = apply(valueAt(left, index), valueAt(right, index));
  return result;
}

export function evaluatorOver(source: Source, room = CACHED_COLUMNS): Evaluator {
  const { length } = source.days;
  const cache = new Map<string, Float64Array>();
  const compare = comparerOf(length);
  const longBars = memoized((span: Span): LongBars => longBarsOf(source.days, span));
  const filled = (value: number): Float64Array => new Float64Array(length).fill(value);
  const count = (node: Figure, params: Params): number => constantOf(node, params) ?? Number.NaN;

  const before = (column: Float64Array, bars: number, span?: Span): Float64Array =>
    span
      ? figuresAt(column, daysBack(longBars(span), bars))
      : column.slice().copyWithin(bars, 0).fill(Number.NaN, 0, bars);

  function call(node: Extract<Figure, { kind: "call" }>, params: Params, span?: Span): Float64Array {
    const known = FUNCTIONS.get(node.name);
    if (!known) return filled(Number.NaN);
    const series = node.series.length > 0 ? node.series : known.reads.map((name): Figure => ({ kind: "field", name }));
    const inputs = series.map((part) => figure(part, params, span));
    const constants = node.constants.map((constant) => count(constant, params));
    const reach = known.reach?.(constants) ?? Number.POSITIVE_INFINITY;
    return span && reach > 1
      ? overLongBars(longBars(span), inputs, reach, (windows) => known.compute(windows, constants))
      : known.compute(inputs, constants);
  }

  function compute(node: Figure, params: Params, span?: Span): Float64Array {
    switch (node.kind) {
      case "number":
      case "param":
        return filled(count(node, params));
      case "field": {
        const daily = source.field(node.name) ?? filled(Number.NaN);
        return span ? longField(longBars(span), node.name, daily) : daily;
      }
      case "ago":
        return before(figure(node.of, params, span), count(node.bars, params), span);
      case "change": {
        const now = figure(node.of, params, span);
        return combined(now, before(now, count(node.bars, params), span), changeOf);
      }
      case "arithmetic":
        return combined(figure(node.left, params, span), figure(node.right, params, span), ARITHMETIC[node.operator]);
      case "call":
        return call(node, params, span);
      case "span":
        return figure(node.of, params, node.span);
      case "symbol": {
        const other = source.other?.(node.symbol);
        return other ? figuresAt(other.evaluator.figure(node.of, params, span), other.known) : filled(Number.NaN);
      }
    }
  }

  function figure(node: Figure, params: Params, span?: Span): Float64Array {
    const key = writeFigure(span ? { kind: "span", span, of: node } : node, params);
    const column = cache.get(key) ?? compute(node, params, span);
    // A map keeps its order, so setting a key afresh leaves the least recently used one first.
    cache.delete(key);
    cache.set(key, column);
    if (cache.size > room) cache.delete(cache.keys().next().value ?? key);
    return column;
  }

  function test(node: Test, params: Params, span?: Span): Truths {
    switch (node.kind) {
      case "compare":
        return compare(node.operator, figure(node.left, params, span), figure(node.right, params, span));
      case "and":
        return both(test(node.left, params, span), test(node.right, params, span));
      case "or":
        return either(test(node.left, params, span), test(node.right, params, span));
      case "not":
        return opposite(test(node.of, params, span));
      case "held": {
        const [column, bars] = [test(node.of, params, span), count(node.bars, params)];
        return span
          ? truthsAt(column, daysBack(longBars(span), bars))
          : column.copyWithin(bars, 0).fill(UNDEFINED, 0, bars);
      }
      case "span":
        return test(node.of, params, node.span);
      case "symbol": {
        const other = source.other?.(node.symbol);
        return other
          ? truthsAt(other.evaluator.test(node.of, params, span), other.known)
          : new Uint8Array(length).fill(UNDEFINED);
      }
    }
  }

  return { length, figure, test };
}

/** An evaluator for each history, of which any may read the others. They share the memory. */
export function evaluatorsOf(histories: readonly PriceHistory[]): (history: PriceHistory) => Evaluator {
  const evaluatorOf = memoized((history: PriceHistory): Evaluator => {
    const { days, ...fields } = history.bars;
    const columns: Record<string, Float64Array> = fields;
    const other = memoized((symbol: string) => {
      const found = symbol === history.symbol ? history : histories.find((each) => each.symbol === symbol);
      return found ? { evaluator: evaluatorOf(found), known: knownCloses(history, found) } : null;
    });
    const field = (name: string): Float64Array | undefined => (name === "total" ? totalReturn(history) : columns[name]);
    return evaluatorOver({ days, field, other }, Math.max(12, CACHED_COLUMNS / Math.max(1, histories.length)));
  });
  return evaluatorOf;
}

/** `others` are the histories that `of` may name. */
export const evaluatorOf = (history: PriceHistory, others: readonly PriceHistory[] = []): Evaluator =>
  evaluatorsOf(others)(history);
