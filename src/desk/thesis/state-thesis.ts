import * as z from "zod";
import { marketDay } from "../../domain/market/calendar.ts";
import { quoteOf } from "../../domain/market/history.ts";
import { symbolsIn } from "../../domain/strategy/expression.ts";
import { wrongIfCondition } from "../../domain/thesis/review.ts";
import type { ThesisFact } from "../../domain/thesis/thesis.ts";
import { oneLine } from "../../domain/words/hidden-text.ts";
import { conditionField } from "../alerts/alerts.ts";
import type { Desk } from "../desk.ts";
import { todayOf } from "./review-holdings.ts";

export const noteField = z.string().max(500).overwrite(oneLine).min(1);

export const wrongIfField = z.array(conditionField).max(8).default([]);

/** The owner's words with today's facts, ready for the journal. A condition that could never be checked is refused. */
export async function ownersThesis(
  desk: Desk,
  { symbol, note, wrongIf }: { symbol: string; note: string; wrongIf: string[] },
  isListed = true,
): Promise<ThesisFact> {
  const now = desk.clock.now();
  const named = symbolsIn(wrongIf.map((text) => wrongIfCondition(text).test));
  await Promise.all(named.map((other) => desk.prices.quote(other, now)));
  const { history = null, facts = {} } = isListed ? await todayOf(desk, symbol) : {};
  const asOf = history ? quoteOf(history).day : marketDay(now);
  return { type: "thesis", symbol, ticketId: null, note, wrongIf, asOf, facts };
}
