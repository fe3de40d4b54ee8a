import pLimit from "p-limit";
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
import { distinct, phrase, sentences } from "../domain/words/phrase.ts";
import { type Check, type Checks, checksOf, type Diagnosis, ok, warning } from "./check.ts";

const sampleSymbol = async (desk: Desk): Promise<string> =>
  (await loadWatchlist(desk)).watchlist[0] ?? desk.settings.benchmark;

const pricedByBroker = ({ settings, venue }: Desk): boolean => venue.books === "broker" && !settings.prices;

/** One that fails is only a warning, since the next may serve. `prices` says whether any did. */
async function sources({ prices }: Desk): Promise<Check[]> {
  return ((await prices.trySources?.()) ?? []).map((trial) => ({
    name: trial.source.toLowerCase(),
    ...("problem" in trial
      ? warning(trial.problem)
      : ok(phrase("source.check.priced", { symbol: trial.symbol, day: trial.day }))),
  }));
}

async function prices(desk: Desk): Promise<Diagnosis> {
  const at = desk.clock.now();
  const { symbol, day, calendar, source, notes = [] } = await desk.prices.quote(await sampleSymbol(desk), at);
  const noted = notes.map(({ text }) => text);
  if (isStale(day, calendar, at)) {
    const advice = pricedByBroker(desk) ? phrase("source.check.halted") : phrase("source.check.update", { day });
    return { status: "problem", detail: sentences(phrase("source.check.stale", { symbol, day }), ...noted, advice) };
  }
  const priced = source
    ? phrase("source.check.pricedBy", { symbol, day, source })
    : phrase("source.check.priced", { symbol, day });
  return noted.length > 0 ? warning(sentences(priced, ...noted)) : ok(priced);
}

async function market(desk: Desk): Promise<Diagnosis> {
  const at = desk.clock.now();
  const histories = await Promise.all(MARKET_SYMBOLS.map((symbol) => desk.prices.history(symbol, at).catch(() => [])));
  const { gaps } = marketSheet(histories.flat(), at);
  const whence = phrase(pricedByBroker(desk) ? "source.check.marketAtBroker" : "source.check.marketSources");
  return gaps.length > 0 ? warning(sentences(...gaps, whence)) : ok(phrase("source.check.market"));
}

async function research(desk: Desk): Promise<Diagnosis> {
  const { symbol, fundamentals, headlines, gaps } = await desk.research.company(
    await sampleSymbol(desk),
    desk.clock.now(),
  );
  const reasons = distinct(gaps.map(({ reason }) => reason));
  return fundamentals && headlines.length > 0
    ? ok(phrase("source.check.research", { symbol, source: fundamentals.source }))
    : warning(sentences(...reasons, phrase("source.check.abstains")));
}

/** One small real task for each model that is named, since only an answer proves the key, the name and the JSON. */
async function model(desk: Desk): Promise<Diagnosis> {
  if (desk.settings.analysts === "rules" && !desk.settings.model.name) {
    await rolePrompts(desk);
    return ok(phrase("source.check.noModel"));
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
  const inTurn = pLimit(desk.settings.model.concurrency);
  const findings = await Promise.all(
    names.map((name) =>
      inTurn(async (): Promise<Diagnosis> => {
        const event = answer(
          task,
          await analysts.answer({ task, voice: { model: name, text: prompts?.macro.text ?? "" } }),
        );
        if (event.type === "answer")
          return ok(
            event.usage
              ? phrase("source.check.modelAnswersFor", { name, usage: usageText(event.usage) })
              : phrase("source.check.modelAnswers", { name }),
          );
        const detail =
          event.type === "invalid"
            ? phrase("source.check.modelUnusable", { name, problem: event.problems[0] ?? "" })
            : event.reason;
        return { status: "problem", detail };
      }),
    ),
  );
  return {
    status: findings.every(({ status }) => status === "ok") ? "ok" : "problem",
    detail: sentences(...distinct(findings.map(({ detail }) => detail))),
  };
}

/** What `doctor` says of a run's data sources and model. It never rejects. */
export const runChecks: Checks = async (desk) => {
  // First, since a trial ends the back-off from a source that works again.
  const tried = await sources(desk);
  return [...tried, ...(await checksOf({ prices, market, research, model })(desk))];
};
