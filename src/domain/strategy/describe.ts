import type { Text } from "../words/phrase.ts";
import { distinct, phrase } from "../words/phrase.ts";
import type { Evaluator } from "./evaluate.ts";
import {
  type Condition,
  constantOf,
  type Figure,
  type Params,
  type Test,
  writeFigure,
  writeValue,
} from "./expression.ts";
import { figureWhileHeld, NOT_HELD } from "./position.ts";

/** Both sides of each comparison, on the bars that they are read on. */
function comparedIn(test: Test): Figure[] {
  if (test.kind === "compare") return [test.left, test.right];
  if ("left" in test) return [...comparedIn(test.left), ...comparedIn(test.right)];
  if (test.kind !== "span" && test.kind !== "symbol") return comparedIn(test.of);
  return comparedIn(test.of).map((of) => (constantOf(of, {}) === null ? { ...test, of } : of));
}

/** A condition with the figures it compared at one bar: `a dip (rsi(14) is 54.20)`. */
export function describeCondition(
  evaluator: Evaluator,
  { words, text, test }: Condition,
  params: Params,
  bar = evaluator.length - 1,
  tenure = NOT_HELD,
): Text {
  const figures = comparedIn(test).flatMap((figure) => {
    // The owner's words stand for their thresholds. Bare text shows a parameter's name, which needs its value.
    if (figure.kind === "param" && !words)
      return phrase("screen.figure", { name: figure.name, value: params[figure.name] ?? null });
    if (constantOf(figure, params) !== null) return [];
    const value = figureWhileHeld(figure, evaluator, params)(bar, tenure);
    return phrase("screen.figure", {
      name: writeFigure(figure, params),
      value: Number.isFinite(value) ? writeValue(value) : phrase("screen.undefined"),
    });
  });
  const condition = words ?? text;
  return figures.length > 0 ? phrase("screen.withFigures", { condition, figures: distinct(figures) }) : condition;
}
