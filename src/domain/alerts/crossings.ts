import type { PriceHistory } from "../market/bars.ts";
import { countThrough, splitBars, valueAt } from "../market/bars.ts";
import { splitFactorSince } from "../market/splits.ts";
import { describeCondition } from "../strategy/describe.ts";
import { evaluatorOf } from "../strategy/evaluate.ts";
import type { Condition, Params } from "../strategy/expression.ts";
import { parseTest, priceScope } from "../strategy/parse.ts";
import { TRUE, UNDEFINED } from "../strategy/truth.ts";
import { type Day, dayNumber, dayOf } from "../time.ts";
import type { Text } from "../words/phrase.ts";
import { phrase } from "../words/phrase.ts";
import type { Judged } from "./alert.ts";

export const conditionOf = (text: string): Condition => ({ words: null, text, test: parseTest(text, priceScope({})) });

/** A condition over one symbol's bars. */
export interface Watch {
  /** The last bar's date. */
  day: Day;
  /** Null where it is undefined, as with too few bars for an average. */
  holds: boolean | null;
  /** The condition with the figures that it compared, on a day or else on the last bar. */
  describe(day?: Day): Text;
  /** The days on which it came to hold, from a bar that was judged. That bar may have moved since, as it was still trading. */
  crossingsFrom(judged: Judged): Day[];
}

/** A level means the shares of `setOn`, so a later split neither fires it nor disarms it. */
export function watchOf(
  condition: Condition,
  history: PriceHistory,
  others: PriceHistory[],
  setOn?: Day,
  params: Params = {},
): Watch {
  const inOldShares = (each: PriceHistory): PriceHistory =>
    setOn ? { ...each, bars: splitBars(each.bars, 1 / splitFactorSince(each.splits, setOn)) } : each;
  const { bars, splits } = history;
  const evaluator = evaluatorOf(inOldShares(history), others.map(inOldShares));
  const truths = evaluator.test(condition.test, params);
  const last = truths.length - 1;
  const split = setOn && splits.find(({ day }) => day > setOn);
  return {
    day: dayOf(valueAt(bars.days, last)),
    holds: truths[last] === UNDEFINED ? null : truths[last] === TRUE,
    describe(day) {
      const text = describeCondition(evaluator, condition, params, day ? countThrough(bars, dayNumber(day)) - 1 : last);
      return split && (day ?? split.day) >= split.day ? phrase("alert.oldShares", { text, day: split.day }) : text;
    },
    crossingsFrom(judged) {
      const days: Day[] = [];
      let { held } = judged;
      for (let bar = countThrough(bars, dayNumber(judged.day) - 1); bar <= last; bar++) {
        if (truths[bar] === UNDEFINED) continue;
        if (truths[bar] === TRUE && !held) days.push(dayOf(valueAt(bars.days, bar)));
        held = truths[bar] === TRUE;
      }
      return days;
    },
  };
}
