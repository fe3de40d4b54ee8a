import { writeParams } from "../strategy/strategy.ts";
import { plural } from "../text.ts";
import type { BacktestResult } from "./result.ts";

function choiceOf({ params, deflatedSharpe, walkForward }: BacktestResult): string {
  if (walkForward) return `Walk-forward in ${plural(walkForward.length, "fold")}`;
  const used = writeParams(params);
  return deflatedSharpe ? `Best of ${deflatedSharpe.tries} tries, chosen with hindsight: ${used}` : used;
}

export const methodOf = (result: BacktestResult): string =>
  [choiceOf(result), !result.adjustments && "No caps"].filter(Boolean).join(" · ");
