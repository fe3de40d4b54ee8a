import { type NumberedHeadline, type Sheet, together } from "../../domain/committee/briefs/dossier.ts";
import { MARKET_SYMBOLS, marketSheet, rateSheet } from "../../domain/committee/briefs/market-sheet.ts";
import { quarantine } from "../../domain/committee/briefs/quarantine.ts";
import { priceSheet, researchSheets } from "../../domain/committee/briefs/research-sheets.ts";
import type { Candidate, PassedOver, RunInputs } from "../../domain/committee/inputs.ts";
import { badInput, causeOf, DeskError } from "../../domain/errors.ts";
import type { PriceHistory } from "../../domain/market/bars.ts";
import { notesSince, textsOfNotes } from "../../domain/market/history.ts";
import { priceFacts } from "../../domain/market/price-facts.ts";
import { sourcesOf } from "../../domain/market/provenance.ts";
import { addDays, type Instant } from "../../domain/time.ts";
import { bySpelling, rank } from "../../domain/trading/rank.ts";
import type { Exit } from "../../domain/trading/screen.ts";
import { clashesAmong, type Screened } from "../../domain/trading/screen.ts";
import type { Text } from "../../domain/words/phrase.ts";
import { phrase, sentences } from "../../domain/words/phrase.ts";
import { instrumentOf } from "../account/instrument.ts";
import { syncAccount } from "../account/sync-account.ts";
import type { Desk } from "../desk.ts";
import { rateSeries } from "../market/asset-prices.ts";
import { researchOf } from "../market/asset-research.ts";
import { accountForPlan } from "../plans/rebalance.ts";
import { minOrderOf } from "../plans/standing.ts";
import { loadRules } from "../setup/load-rules.ts";
import { loadWatchlist } from "../setup/watch.ts";
import { type Grounds, groundsOf, reviewHolding } from "../thesis/review-holdings.ts";
import { loadStrategies } from "./load-strategies.ts";
import { hasRoomForIdeas, isInPlan, plannedOrders } from "./plan-in-run.ts";
import { portfolioRisk } from "./portfolio-risk.ts";
import { historyOrError, othersFor, type Scene, screened } from "./screening.ts";

type Sensed = Pick<
  RunInputs,
  | "at"
  | "account"
  | "rules"
  | "market"
  | "marketHeadlines"
  | "risk"
  | "candidates"
  | "exits"
  | "passedOver"
  | "sources"
  | "warnings"
  | "keepsPlan"
>;

/** The watchlist, and the broker's lists that desk.md names. Holdings are still watched when those cannot be read. */
async function watchedSymbols(desk: Desk): Promise<string[]> {
  const { custodian, notify } = desk;
  const { watchlist: own, unclear } = await loadWatchlist(desk);
  for (const line of unclear) notify(line);
  const listed = await custodian?.screenSymbols?.().catch((error: unknown) => {
    notify(phrase("run.listsUnread", { cause: causeOf(error) }));
  });
  return [...new Set([...own, ...(listed ?? [])])];
}

/** A strategy whose file is gone can no longer sell what it bought. */
const orphanWarnings = ({ view, strategies }: Scene): Text[] =>
  Object.values(view.state.books.positions).flatMap(({ symbol, stakes }) =>
    Object.keys(stakes)
      .filter((strategy) => !strategies.some(({ name }) => name === strategy))
      .map((strategy) => phrase("run.strategyGone", { symbol, strategy })),
  );

async function candidateOf(
  { desk, view, planned }: Scene,
  history: PriceHistory,
  { openings, lacking }: Screened,
  grounds: Grounds | null,
): Promise<Candidate> {
  const { symbol } = history;
  const { at } = view.observed.marks;
  const research = await researchOf(desk, symbol, at);
  const facts = priceFacts(history);
  const { regime, asOf: day, close, odds, shapes } = facts;
  const { pricing, step, position } = instrumentOf(desk.settings, view, symbol);
  return {
    symbol,
    regime,
    day,
    close,
    odds,
    shapes,
    pricing,
    step,
    ...(isInPlan(view, symbol) && { planned: planned.get(symbol) ?? 0 }),
    openings,
    lacking,
    ...(position && grounds && { thesis: await reviewHolding(desk, grounds, position, research) }),
    price: priceSheet(facts, history.calendar, at),
    ...researchSheets(research, history, at),
  };
}

/** The dollar's rate in yuan and in the base currency, and the headlines about the market as a whole. */
async function widerMarket(
  { prices, research, settings }: Desk,
  at: Instant,
): Promise<{ rates: Sheet; headlines: NumberedHeadline[] }> {
  const currencies = [...new Set([settings.currency, "CNY"])].filter((currency) => currency !== "USD");
  const [news, rates] = await Promise.all([
    research.marketNews?.(at),
    Promise.all(currencies.map(async (currency) => [currency, await rateSeries(prices, "USD", currency, at)] as const)),
  ]);
  return { rates: rateSheet(new Map(rates), at), headlines: quarantine(news?.headlines ?? []) };
}

/**
 * Reads the account and the market. Named symbols are always heard; with none, every holding and target asset is,
 * and the watchlist's survivors of the screen. Holdings are checked for exits either way.
 */
export async function sense(desk: Desk, named: string[]): Promise<Sensed> {
  const strategies = await loadStrategies(desk);

  const written = await loadRules(desk);
  const isWhole = named.length === 0;
  const listed = isWhole && hasRoomForIdeas(written) ? await watchedSymbols(desk) : [];
  const targets = isWhole ? written.targets.map(({ symbol }) => symbol) : [];
  const view = await accountForPlan(desk, syncAccount, [...named, ...targets, ...listed]);
  const planned = isWhole ? await plannedOrders(desk, view) : new Map<string, number>();
  const watched = listed.filter((symbol) => !isInPlan(view, symbol));

  const { at } = view.observed.marks;
  const { others, unread } = await othersFor(desk, strategies, at);
  const scene = { desk, view, strategies, others, planned };
  const held = view.account.holdings.map(({ symbol }) => symbol);
  const required = new Set(
    isWhole ? [...held.filter((symbol) => !isInPlan(view, symbol)), ...targets, ...planned.keys()] : named,
  );
  const symbols = [...new Set([...required, ...watched, ...held])].sort(bySpelling);
  if (symbols.length === 0 && !view.plan) throw badInput("NOTHING_TO_RUN", phrase("run.nothing"));

  const [histories, backdrop] = await Promise.all(
    [symbols, MARKET_SYMBOLS].map((list) => Promise.all(list.map((symbol) => historyOrError(desk, symbol, at)))),
  );
  const found = symbols.map((symbol, index) => ({ symbol, history: histories?.[index] }));
  const errors = found.flatMap(({ symbol, history }) =>
    history instanceof DeskError ? { symbol, error: history } : [],
  );
  const mistyped = errors.find(({ symbol, error }) => named.includes(symbol) && error.kind === "bad-input");
  if (mistyped) throw mistyped.error;

  const heard: [PriceHistory, Screened][] = [];
  const exits: Exit[] = [];
  const passedOver: PassedOver[] = [];
  for (const { symbol, history } of found) {
    const split = view.unbookedSplits.find((each) => each.symbol === symbol);
    if (split) {
      // Its stop, cost and quantity are in the old shares, so any sale would be for a false reason or of a wrong size.
      passedOver.push({ symbol, why: phrase("run.exitsUnchecked", { cause: split.problem }), failed: true });
      continue;
    }
    const isRead = history !== undefined && !(history instanceof DeskError);
    const result = screened(scene, symbol, isRead ? history : null);
    exits.push(...result.exits);
    if (!isRead) {
      // An asset that the owner prices by hand has no bars to judge, and that is no failure.
      const isNeeded = required.has(symbol) || held.includes(symbol);
      const failed = named.includes(symbol) || (isNeeded && !view.observed.marks.quotes[symbol]);
      passedOver.push({ symbol, why: history?.said ?? "", failed });
    } else if (required.has(symbol) || watched.includes(symbol)) {
      if (required.has(symbol) || result.openings.length > 0) heard.push([history, result]);
      else passedOver.push({ symbol, why: sentences(...result.lacking) || phrase("screen.noStrategy"), failed: false });
    }
  }
  if (errors[0] && errors.length === symbols.length && !view.plan && exits.length === 0) throw errors[0].error;
  const names = heard.map(([{ symbol }]) => symbol);
  const isAnyHeld = names.some((symbol) => held.includes(symbol));
  const grounds = isAnyHeld ? await groundsOf(desk, view, strategies, exits) : null;
  const isMisvalued = view.unbookedSplits.some(({ isSpinOff }) => !isSpinOff);
  const [candidates, wider, risk] = await Promise.all([
    Promise.all(heard.map(([history, result]) => candidateOf(scene, history, result, grounds))),
    names.length > 0 ? widerMarket(desk, at) : undefined,
    names.length > 0 && !isMisvalued ? portfolioRisk(desk, view, names) : undefined,
  ]);
  // Indicators look back a year.
  const since = addDays(view.account.day, -365);
  const read = [histories, backdrop].flatMap((list = []) =>
    list.flatMap((history) => (history instanceof DeskError ? [] : history)),
  );
  const { pairs = [] } = view.observed.marks;
  const noted = [...read.map((history) => ({ notes: notesSince(history, since) })), ...pairs];
  return {
    at,
    // One misvalued holding would make every other weight look too large.
    account: isMisvalued ? { ...view.account, equity: null, dayGain: null } : view.account,
    rules: { ...view.rules, minOrder: await minOrderOf(desk, view.rules) },
    ...(isWhole && view.plan && { keepsPlan: true }),
    market: together(marketSheet(read, at), wider?.rates),
    marketHeadlines: wider?.headlines,
    risk,
    sources: sourcesOf([...read, ...pairs]),
    warnings: [
      ...clashesAmong(strategies, written.targets),
      ...orphanWarnings(scene),
      ...unread,
      ...textsOfNotes(noted),
    ],
    candidates: rank(
      candidates.map((candidate) => ({
        do: held.includes(candidate.symbol) ? ("add" as const) : ("enter" as const),
        symbol: candidate.symbol,
        strategy: null,
        candidate,
      })),
    ).map(({ candidate }) => candidate),
    exits,
    passedOver,
  };
}
