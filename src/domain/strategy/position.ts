import { valueAt } from "../market/bars.ts";
import type { Evaluator } from "./evaluate.ts";
import { ARITHMETIC, changeOf, constantOf, type Figure, type Params, partsOf, type Test } from "./expression.ts";
import { POINTWISE } from "./functions.ts";
import { compared, TRUE, UNDEFINED } from "./truth.ts";

export const POSITION_FIELDS = ["entry", "daysHeld", "best"];

/** A holding, as `exit` and `trail` see it. */
export interface Tenure {
  entry: number;
  /** The first bar to close after it was bought. */
  firstBar: number;
  /** The highest close from then through a bar. */
  bestAt(bar: number): number;
}

export function tenureOf(close: Float64Array, entry: number, firstBar: number): Tenure {
  let [through, best] = [firstBar, valueAt(close, firstBar)];
  function bestAt(bar: number): number {
    if (bar < firstBar) return Number.NaN;
    if (bar < through) [through, best] = [firstBar, valueAt(close, firstBar)];
    while (through < bar) best = Math.max(best, valueAt(close, ++through));
    return best;
  }
  return { entry, firstBar, bestAt };
}

export const NOT_HELD: Tenure = { entry: Number.NaN, firstBar: Number.NaN, bestAt: () => Number.NaN };

const isPositionField = (node: Figure | Test): boolean => node.kind === "field" && POSITION_FIELDS.includes(node.name);

export const seesPosition = (node: Figure | Test): boolean => partsOf(node).some(isPositionField);

/** An indicator, or another symbol, has bars from before the purchase, where the position has no value. */
export function outOfReach(node: Figure | Test): string | null {
  for (const part of partsOf(node).filter(seesPosition)) {
    if (part.kind === "span") return part.span;
    if (part.kind === "symbol") return "of";
    if (part.kind === "call" && !POINTWISE[part.name]) return part.name;
  }
  return null;
}

/** A figure as it would be for shares bought at each bar's close. */
export const onPurchase = (figure: Figure): Figure =>
  JSON.parse(JSON.stringify(figure), (_, node) => {
    if (!isPositionField(Object(node))) return node;
    return node.name === "daysHeld" ? { kind: "number", value: 0 } : { kind: "field", name: "close" };
  });

/** A figure, or a truth, at one bar of a holding. Only the parts that see the position are worked out bar by bar. */
export type WhileHeld = (bar: number, tenure: Tenure) => number;

export function figureWhileHeld(node: Figure, evaluator: Evaluator, params: Params): WhileHeld {
  const constant = constantOf(node, params);
  if (constant !== null) return () => constant;
  const inner = (part: Figure): WhileHeld => figureWhileHeld(part, evaluator, params);
  if (seesPosition(node)) {
    switch (node.kind) {
      case "field":
        if (node.name === "entry") return (_, { entry }) => entry;
        return node.name === "best" ? (bar, tenure) => tenure.bestAt(bar) : (bar, { firstBar }) => bar - firstBar + 1;
      case "arithmetic": {
        const [left, right, apply] = [inner(node.left), inner(node.right), ARITHMETIC[node.operator]];
        return (bar, tenure) => apply(left(bar, tenure), right(bar, tenure));
      }
      case "ago":
      case "change": {
        const [of, bars] = [inner(node.of), constantOf(node.bars, params) ?? Number.NaN];
        const then: WhileHeld = (bar, tenure) => of(bar - bars, tenure);
        return node.kind === "ago" ? then : (bar, tenure) => changeOf(of(bar, tenure), then(bar, tenure));
      }
      case "call": {
        const [[first, second = first], apply] = [node.series.map(inner), POINTWISE[node.name]];
        if (first && second && apply) return (bar, tenure) => apply(first(bar, tenure), second(bar, tenure));
      }
    }
  }
  const column = evaluator.figure(node, params);
  return (bar) => valueAt(column, bar);
}

export function testWhileHeld(node: Test, evaluator: Evaluator, params: Params): WhileHeld {
  const inner = (part: Test): WhileHeld => testWhileHeld(part, evaluator, params);
  if (seesPosition(node)) {
    switch (node.kind) {
      case "compare": {
        const left = figureWhileHeld(node.left, evaluator, params);
        const right = figureWhileHeld(node.right, evaluator, params);
        return (bar, tenure) => compared(node.operator, left(bar, tenure), right(bar, tenure));
      }
      case "and":
      case "or": {
        const [left, right, pick] = [inner(node.left), inner(node.right), node.kind === "and" ? Math.min : Math.max];
        return (bar, tenure) => pick(left(bar, tenure), right(bar, tenure));
      }
      case "not": {
        const of = inner(node.of);
        return (bar, tenure) => TRUE - of(bar, tenure);
      }
      case "held": {
        const [of, bars] = [inner(node.of), constantOf(node.bars, params) ?? Number.NaN];
        return (bar, tenure) => of(bar - bars, tenure);
      }
    }
  }
  const column = evaluator.test(node, params);
  return (bar) => column[bar] ?? UNDEFINED;
}
