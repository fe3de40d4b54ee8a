import { DeskError } from "../../domain/errors.ts";
import { marketDay } from "../../domain/market/calendar.ts";
import { type Insight, inForce, readInsight } from "../../domain/scorecard/insight.ts";
import { phrase } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";

const FOLDER = "insights";

export const insightFile = ({ known, pattern }: Insight): string => `${FOLDER}/${known}-${pattern}.md`;

/** Those known and unexpired at the desk's date. A broken file is reported and left out, so that it never holds up an exit. */
export async function insightsAt(desk: Desk): Promise<Insight[]> {
  const insights: Insight[] = [];
  for (const name of (await desk.store.list(FOLDER)).filter((file) => /^[^.].*\.md$/.test(file))) {
    const file = `${FOLDER}/${name}`;
    try {
      insights.push(readInsight(file, (await desk.store.read(file)) ?? ""));
    } catch (error) {
      if (!(error instanceof DeskError)) throw error;
      desk.notify(phrase("scorecard.insightLeftOut", { cause: error.said }));
    }
  }
  return inForce(insights, marketDay(desk.clock.now()));
}
