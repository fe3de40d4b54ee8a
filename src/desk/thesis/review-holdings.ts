import { accountsOf } from "../../domain/committee/briefs/research-sheets.ts";
import { DeskError } from "../../domain/errors.ts";
import { groupsOf } from "../../domain/groups.ts";
import { effectiveEntries } from "../../domain/ledger/entries.ts";
import { underLatestNames } from "../../domain/ledger/latest-names.ts";
import type { Position } from "../../domain/ledger/lots.ts";
import type { PriceHistory } from "../../domain/market/bars.ts";
import { isStale } from "../../domain/market/calendar.ts";
import { quoteOf } from "../../domain/market/history.ts";
import type { CompanyResearch } from "../../domain/market/research.ts";
import { splitFactorSince } from "../../domain/market/splits.ts";
import { formatPrice, formatShare } from "../../domain/money/format.ts";
import { type Condition, constantOf, type Params, symbolsIn } from "../../domain/strategy/expression.ts";
import type { Strategy } from "../../domain/strategy/strategy.ts";
import { type Stated, thesisInForce } from "../../domain/thesis/in-force.ts";
import { factsOnBars, ownersTrial, premiseTrials, verdictOn, wrongIfCondition } from "../../domain/thesis/review.ts";
import type { KeptFacts, Review, Trial } from "../../domain/thesis/thesis.ts";
import { KEPT_FACT_IDS, KEPT_FACTS, keptFacts } from "../../domain/thesis/thesis.ts";
import type { Exit } from "../../domain/trading/screen.ts";
import { joined, phrase } from "../../domain/words/phrase.ts";
import { protectionOf } from "../account/protection.ts";
import type { AccountView } from "../account/read-account.ts";
import { entriesThen } from "../account/state-then.ts";
import type { Desk } from "../desk.ts";
import { researchOf } from "../market/asset-research.ts";
import { historyOrError } from "../runs/screening.ts";

/** Prices that have stopped coming prove nothing about today. */
async function currentHistory(desk: Desk, symbol: string): Promise<PriceHistory | null> {
  const at = desk.clock.now();
  const history = await historyOrError(desk, symbol, at);
  return history instanceof DeskError || isStale(quoteOf(history).day, history.calendar, at) ? null : history;
}

export interface Today {
  history: PriceHistory | null;
  accounts: Params;
  facts: KeptFacts;
}

export async function todayOf(desk: Desk, symbol: string, known?: CompanyResearch): Promise<Today> {
  const [history, research] = await Promise.all([
    currentHistory(desk, symbol),
    known ?? researchOf(desk, symbol, desk.clock.now()),
  ]);
  const accounts = accountsOf(research, history);
  const prices = history && factsOnBars(history, quoteOf(history).day);
  return { history, accounts, facts: { ...keptFacts((id) => accounts[id]), ...prices } };
}

async function trialOf(desk: Desk, condition: Condition, { history, accounts }: Today, stated: Stated): Promise<Trial> {
  const others = await Promise.all(symbolsIn([condition.test]).map((symbol) => currentHistory(desk, symbol)));
  const market = history && { history, others: others.flatMap((other) => other ?? []) };
  return ownersTrial(condition, market, accounts, stated.since);
}

/** What the desk knows of why each holding is held, and of the ways out that were agreed. */
export interface Grounds {
  view: AccountView;
  strategies: Strategy[];
  exits: Exit[];
  statedFor(position: Position): Stated;
}

export async function groundsOf(
  desk: Desk,
  view: AccountView,
  strategies: Strategy[],
  exits: Exit[],
): Promise<Grounds> {
  const entries = await entriesThen(desk);
  const books = effectiveEntries(entries);
  const { former } = underLatestNames(books);
  const bySymbol = new Map(groupsOf(books, (entry) => ("symbol" in entry && entry.symbol) || ""));
  const written = entries.filter(({ type }) => type === "thesis");
  function statedFor(position: Position): Stated {
    const { symbol } = position;
    const names = [symbol, ...(former.get(symbol) ?? [])];
    const own = names.toReversed().flatMap((name) => bySymbol.get(name) ?? []);
    const stated = thesisInForce(position, names, view.state.orders, written, own);
    const target = view.rules.targets.find((each) => each.symbol === symbol);
    if (!target || stated.by === "owner") return stated;
    const weight = formatShare(target.weight);
    const reason = view.plan
      ? phrase("thesis.inPlan", { plan: view.plan.name, weight })
      : phrase("thesis.target", { weight });
    return { ...stated, by: "plan", reason };
  }
  return { view, strategies, exits, statedFor };
}

function exitTrials({ view, strategies, exits }: Grounds, { symbol, stakes }: Position, isPriced: boolean): Trial[] {
  const isDue = (strategy: string | null): boolean | null =>
    exits.some((exit) => exit.symbol === symbol && exit.strategy === strategy) || (isPriced ? false : null);
  const { stop } = protectionOf(view, symbol);
  const ways = strategies
    .filter(({ name, exit, maxDays }) => stakes[name] && (exit.length > 0 || maxDays))
    .map(({ name, exit, maxDays, params }): Trial => {
      const time = maxDays && phrase("thesis.sessions", { count: constantOf(maxDays, params) });
      const conditions = joined("list", [...exit.map(({ words, text }) => words ?? text), time]);
      return { makes: "ended", text: phrase("thesis.exit", { strategy: name, conditions }), met: isDue(name) };
    });
  return stop
    ? [{ makes: "broken", text: phrase("thesis.stop", { stop: formatPrice(stop) }), met: isDue(null) }, ...ways]
    : ways;
}

function factsAtEntry({ facts, since }: Stated, history: PriceHistory | null): KeptFacts {
  if (!facts) return history ? factsOnBars(history, since) : {};
  const factor = splitFactorSince(history?.splits ?? [], since);
  return keptFacts((id) => (facts[id] ?? Number.NaN) / (KEPT_FACTS[id] === "price" ? factor : 1));
}

const UNLISTED: Today = { history: null, accounts: {}, facts: {} };

/** One holding's thesis beside today's facts. */
export async function reviewHolding(
  desk: Desk,
  grounds: Grounds,
  position: Position,
  research?: CompanyResearch,
): Promise<Review> {
  const { symbol } = position;
  const stated = grounds.statedFor(position);
  const { by, reason, runId, since, wrongIf } = stated;
  // A bond's or a fund's name may be some share's ticker.
  const today = position.instrument ? UNLISTED : await todayOf(desk, symbol, research);
  const atEntry = factsAtEntry(stated, today.history);
  const isTarget = by === "plan" && grounds.view.rules.targets.some((target) => target.symbol === symbol);
  const trials: Trial[] = [
    ...(await Promise.all(wrongIf.map((text) => trialOf(desk, wrongIfCondition(text), today, stated)))),
    ...exitTrials(grounds, position, today.history !== null),
    ...(by === "plan" && !isTarget ? [{ makes: "ended" as const, text: phrase("thesis.dropped"), met: true }] : []),
    // An owner who has said what would prove it wrong needs no guess at it.
    ...(by && by !== "plan" && wrongIf.length === 0 ? premiseTrials(atEntry, today.facts) : []),
  ];
  const facts = KEPT_FACT_IDS.map((id) => ({ id, atEntry: atEntry[id] ?? null, now: today.facts[id] ?? null }));
  return {
    symbol,
    by,
    reason,
    runId,
    since,
    facts: facts.filter((fact) => fact.atEntry !== null || fact.now !== null),
    trials,
    ...verdictOn(by, since, trials),
  };
}
