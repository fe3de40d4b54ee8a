import type { Desk } from "../desk/desk.ts";
import { voicesFor } from "../desk/runs/freeze-inputs.ts";
import { rolePrompts } from "../desk/runs/prompts.ts";
import { loadWatchlist } from "../desk/setup/watch.ts";
import { MARKET_SYMBOLS, marketSheet } from "../domain/committee/briefs/market-sheet.ts";
import { answer } from "../domain/committee/machine.ts";
import { usageText } from "../domain/committee/spending/cost.ts";
import type { Task } from "../domain/committee/task.ts";
import { isStale } from "../domain/market/calendar.ts";
import { factsOf } from "../domain/market/fact.ts";
import { distinct, sentences, textOf } from "../domain/words/phrase.ts";
import type { Diagnosis } from "./check.ts";
import { checksOf } from "./check.ts";

const sampleSymbol = async (desk: Desk): Promise<string> => (await loadWatchlist(desk))[0] ?? desk.settings.benchmark;

const pricedByBroker = ({ settings, venue }: Desk): boolean => venue.books === "broker" && !settings.prices;

async function prices(desk: Desk): Promise<Diagnosis> {
  const at = desk.clock.now();
  const { symbol, day, calendar } = await desk.prices.quote(await sampleSymbol(desk), at);
  const advice = pricedByBroker(desk)
    ? "It may be halted or delisted: look in Robinhood's app."
    : `Bring the prices up to date, or use --as-of ${day}.`;
  return isStale(day, calendar, at)
    ? { status: "problem", detail: `The last price of ${symbol} is from ${day}. ${advice}` }
    : { status: "ok", detail: `${symbol} is priced to ${day}.` };
}

async function market(desk: Desk): Promise<Diagnosis> {
  const at = desk.clock.now();
  const histories = await Promise.all(MARKET_SYMBOLS.map((symbol) => desk.prices.history(symbol, at).catch(() => [])));
  const { gaps } = marketSheet(histories.flat(), at);
  const sources = pricedByBroker(desk)
    ? "Robinhood gives VIX and the index. It has no yields or currencies, so those come from Yahoo."
    : "They come from Yahoo, or with a price folder from VIX.csv, TNX.csv, SPY.csv, DX-Y.NYB.csv and EURUSD.csv.";
  return gaps.length > 0
    ? { status: "warning", detail: `${textOf(sentences(...gaps))} ${sources}` }
    : { status: "ok", detail: "VIX, the yield, the index, the dollar and the euro are current." };
}

async function research(desk: Desk): Promise<Diagnosis> {
  const { symbol, fundamentals, headlines, gaps } = await desk.research.company(
    await sampleSymbol(desk),
    desk.clock.now(),
  );
  return fundamentals && headlines.length > 0
    ? { status: "ok", detail: `${symbol} has headlines, and accounts from ${fundamentals.source}.` }
    : {
        status: "warning",
        detail: `${[...new Set(gaps.map(({ reason }) => reason))].join(" ")} An analyst with no data abstains.`.trim(),
      };
}

/** One small real task for each model that is named, since only an answer proves the key, the name and the JSON. */
async function model(desk: Desk): Promise<Diagnosis> {
  if (desk.settings.analysts === "rules" && !desk.settings.model.name) {
    await rolePrompts(desk);
    return { status: "ok", detail: "The rule-based analysts need none." };
  }
  const analysts = await desk.analysts("model");
  const { prompts } = await voicesFor(desk, "model");
  const facts = factsOf(desk.clock.now(), "USD", [["vix", "VIX", 18, "points"]]);
  const task: Task = {
    id: "macro",
    role: "macro",
    symbol: null,
    round: 1,
    brief: { market: { facts, gaps: [] } },
    repair: null,
  };
  const names = [...new Set(Object.values(prompts ?? {}).map((voice) => voice.model))];
  const findings = await Promise.all(
    names.map(async (name): Promise<Diagnosis> => {
      const event = answer(
        task,
        await analysts.answer({ task, voice: { model: name, text: prompts?.macro.text ?? "" } }),
      );
      if (event.type === "answer")
        return { status: "ok", detail: `${name} answers${event.usage ? ` (${usageText(event.usage)})` : ""}.` };
      const detail =
        event.type === "invalid"
          ? `${name} gave a reply that cannot be used. ${event.problems[0]} Try a stronger model.`
          : event.reason;
      return { status: "problem", detail };
    }),
  );
  return {
    status: findings.every(({ status }) => status === "ok") ? "ok" : "problem",
    detail: sentences(...distinct(findings.map(({ detail }) => detail))),
  };
}

/** What `doctor` says of a run's data sources and model. It never rejects. */
export const runChecks = checksOf({ prices, market, research, model });
