import { type FactRow, factsOf } from "../market/fact.ts";
import { phrase } from "../words/phrase.ts";
import type { Sheet } from "./briefs/dossier.ts";
import { type InjectionAlert, injectionAlerts } from "./briefs/quarantine.ts";
import type { RunInputs } from "./inputs.ts";
import { type Ask, replyOf, type Step } from "./step.ts";

/** No symbol starts so. */
const WHOLE_MARKET = "_MARKET";

export interface MarketNews {
  step: Step<"news">;
  alerts: InjectionAlert[];
  /** What the macro analyst gets of it: listed values, and no word of a headline. */
  sheet: Sheet;
}

/** The news analyst reads the market's headlines once a run. Null when there are none. */
export function marketNewsOf(ask: Ask, { at, marketHeadlines: items = [] }: RunInputs): MarketNews | null {
  if (items.length === 0) return null;
  const company = {
    symbol: WHOLE_MARKET,
    name: "the market as a whole",
    currency: "USD",
    exchange: null,
    industry: null,
  };
  const step = ask("news", { company, headlines: { items, gaps: [] } });
  const reply = replyOf(step);
  const kinds = (effect: "good" | "bad"): string | null =>
    [...new Set(reply?.catalysts.flatMap((event) => (event.effect === effect ? event.kind : [])))].join(", ") || null;
  const rows: FactRow[] = [
    ["news.tone", "The market's headlines, as the news analyst read them", reply?.sentiment, "text"],
    ["news.good", "Good news on", kinds("good"), "text"],
    ["news.bad", "Bad news on", kinds("bad"), "text"],
  ];
  return {
    step,
    alerts: injectionAlerts(WHOLE_MARKET, items, reply?.injections ?? []),
    sheet: { facts: factsOf(at, "USD", rows), gaps: reply ? [] : [phrase("gap.marketNews")] },
  };
}
