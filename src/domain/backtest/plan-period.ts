import { badInput } from "../errors.ts";
import { type PriceHistory, valueAt } from "../market/bars.ts";
import { symbolsIn } from "../strategy/expression.ts";
import { signalsIn } from "../strategy/plan.ts";
import { phrase } from "../words/phrase.ts";
import { marketsOfPlan, type PlanStrategy, weigherOn } from "./keeper.ts";
import { firstDayOf, lastDayOf, type Market } from "./market.ts";

type Priced = Pick<Market, "symbol" | "bars">;

/** Those that it cannot do without. One that ranks or weighs its symbols leaves out any that has no prices yet. */
function essentialTo({ plan }: PlanStrategy, priced: Priced[]): Priced[] {
  const own = plan.top || plan.weight ? [] : plan.hold.map(({ symbol }) => symbol);
  const symbols = new Set([...own, plan.otherwise, ...symbolsIn(signalsIn(plan))]);
  return priced.filter(({ symbol }) => symbols.has(symbol));
}

/**
 * The days from the first close at which each variant can be read, for as long as its prices last. Years spent waiting
 * in cash would say nothing of the plan, and would flatter or wrong it beside its rivals.
 */
export function planPeriod(
  variants: PlanStrategy[],
  markets: Market[],
  references: PriceHistory[],
  days: Int32Array,
): Int32Array {
  let period = days;
  for (const variant of variants) {
    const essential = essentialTo(variant, [...markets, ...references]);
    const [first, last] = [Math.max(...essential.map(firstDayOf)), Math.min(...essential.map(lastDayOf))];
    const priced = period.filter((day) => day >= first && day <= last);
    const weigh = weigherOn(variant, marketsOfPlan(variant, markets));
    const start = priced.findIndex((day) => weigh(day).weights !== null);
    period = priced.subarray(start < 0 ? priced.length : start);
    if (period.length >= 2) continue;
    const lacking = priced.length > 0 ? weigh(valueAt(priced, 0)).lacking : [];
    const symbols = lacking.length > 0 ? lacking : essential.map(({ symbol }) => symbol);
    throw badInput("TOO_FEW_BARS", phrase("backtest.neverReadable", { strategy: variant.name, symbols }));
  }
  return period;
}
