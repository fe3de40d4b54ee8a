import { MARKET_SYMBOLS, marketSheet } from "../../domain/committee/briefs/market-sheet.ts";
import { priceSheet, researchSheets } from "../../domain/committee/briefs/research-sheets.ts";
import type { Candidate, PassedOver, RunInputs } from "../../domain/committee/inputs.ts";
import { badInput, causeOf, DeskError } from "../../domain/errors.ts";
import type { PriceHistory } from "../../domain/market/bars.ts";
import { isStale } from "../../domain/market/calendar.ts";
import { notesSince, quoteOf, textsOfNotes } from "../../domain/market/history.ts";
import { priceFacts } from "../../domain/market/price-facts.ts";
import { sourcesOf } from "../../domain/market/provenance.ts";
import { mandateFor } from "../../domain/orders/order-book.ts";
import { readWatchlist, WATCHLIST_FILE } from "../../domain/settings/watchlist.ts";
import { type Strategy, symbolsNeeded } from "../../domain/strategy/strategy.ts";
import { addDays } from "../../domain/time.ts";
import { bySpelling, rank } from "../../domain/trading/rank.ts";
import type { Exit, Watched } from "../../domain/trading/screen.ts";
import { barred, clashesAmong, type Screened, screen, stoppedOut } from "../../domain/trading/screen.ts";
import { venueLists } from "../../domain/trading/venue.ts";
import type { Text } from "../../domain/words/phrase.ts";
import { phrase, sentences } from "../../domain/words/phrase.ts";
import { instrumentOf } from "../account/instrument.ts";
import type { AccountView } from "../account/read-account.ts";
import { syncAccount } from "../account/sync-account.ts";
import type { Desk } from "../desk.ts";
import { researchOf } from "../market/asset-research.ts";
import { accountForPlan } from "../plans/rebalance.ts";
import { minOrderOf } from "../plans/standing.ts";
import { loadRules } from "../setup/load-rules.ts";
import { loadStrategies } from "./load-strategies.ts";
import { hasRoomForIdeas, isInPlan, plannedOrders, planScreened } from "./plan-in-run.ts";

type Sensed = Pick<
  RunInputs,
  "at" | "account" | "rules" | "market" | "candidates" | "exits" | "passedOver" | "sources" | "warnings" | "keepsPlan"
>;

interface Scene {
  desk: Desk;
  view: AccountView;
  strategies: Strategy[];
  /** The histories that they name with `of`. */
  others: PriceHistory[];
  /** The largest orders of a due basket, as signed shares of equity. */
  planned: Map<string, number>;
}

const historyOrError = (desk: Desk, symbol: string, at: string): Promise<PriceHistory | DeskError> =>
  desk.prices.history(symbol, at).catch((error: unknown) => {
    if (error instanceof DeskError) return error;
    throw error;
  });

/** What strategies read with `of`. Stale prices are left out, so that a condition on them is undefined, and never true. */
async function othersFor(
  desk: Desk,
  strategies: Strategy[],
  at: string,
): Promise<{ others: PriceHistory[]; unread: Text[] }> {
  const needs = strategies.flatMap((strategy) =>
    strategy.plan ? [] : symbolsNeeded(strategy).map((symbol) => ({ strategy: strategy.name, symbol })),
  );
  const read = await Promise.all(
    [...new Set(needs.map(({ symbol }) => symbol))].map((symbol) => historyOrError(desk, symbol, at)),
  );
  const others = read.flatMap((history) =>
    history instanceof DeskError || isStale(quoteOf(history).day, history.calendar, at) ? [] : history,
  );
  const unread = needs.filter((need) => !others.some(({ symbol }) => symbol === need.symbol));
  return { others, unread: unread.map((need) => phrase("screen.unread", need)) };
}

/** The watchlist, and the broker's lists that desk.md names. Holdings are still watched when those cannot be read. */
async function watchedSymbols({ store, custodian, notify }: Desk): Promise<string[]> {
  const own = readWatchlist((await store.read(WATCHLIST_FILE)) ?? "");
  const listed = await custodian?.screenSymbols?.().catch((error: unknown) => {
    notify(phrase("run.listsUnread", { cause: causeOf(error) }));
  });
  return [...new Set([...own, ...(listed ?? [])])];
}

const watchedIn = ({ view: { account, rules, state }, strategies }: Scene, symbol: string): Watched => ({
  symbol,
  account,
  strategies,
  targets: rules.targets,
  position: state.books.positions[symbol] ?? null,
  mandate: mandateFor(state, symbol),
  declined: state.orders.declinedExits[symbol] ?? null,
});

/** Why nothing may be bought, whatever the strategies say. */
function barOn({ desk, view }: Scene, history: PriceHistory): Text | null {
  const { symbol, day, calendar } = quoteOf(history);
  if (!venueLists(desk.venue, symbol)) return phrase("order.notListed", { broker: desk.venue.title, symbol });
  return isStale(day, calendar, view.observed.marks.at) ? phrase("run.stale", { day }) : null;
}

function screened(scene: Scene, symbol: string, history: PriceHistory | null): Screened {
  if (scene.desk.settings.assets[symbol]?.watchOnly) return barred(phrase("order.watchOnly", { symbol }));
  const watched = watchedIn(scene, symbol);
  const found = history ? screen(watched, history, scene.others) : { openings: [], exits: [], lacking: [] };
  const stop = stoppedOut(
    watched,
    history?.bars ?? null,
    instrumentOf(scene.desk.settings, scene.view, symbol).pricing?.price ?? null,
  );
  const bar = history && barOn(scene, history);
  if (isInPlan(scene.view, symbol))
    return { ...planScreened(scene.view, scene.planned.get(symbol)), exits: stop ? [stop] : found.exits };
  return { ...(bar ? barred(bar) : found), exits: stop ? [stop] : found.exits };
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
): Promise<Candidate> {
  const { symbol } = history;
  const { at } = view.observed.marks;
  const research = await researchOf(desk, symbol, at);
  const facts = priceFacts(history);
  const { regime, asOf: day, close, odds, shapes } = facts;
  const { pricing, step } = instrumentOf(desk.settings, view, symbol);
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
    price: priceSheet(facts, history.calendar, at),
    ...researchSheets(research, history, at),
  };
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

  const hearings: Promise<Candidate>[] = [];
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
      if (required.has(symbol) || result.openings.length > 0) hearings.push(candidateOf(scene, history, result));
      else passedOver.push({ symbol, why: sentences(...result.lacking) || phrase("screen.noStrategy"), failed: false });
    }
  }
  if (errors[0] && errors.length === symbols.length && !view.plan && exits.length === 0) throw errors[0].error;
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
    account: view.unbookedSplits.some(({ isSpinOff }) => !isSpinOff)
      ? { ...view.account, equity: null, dayGain: null }
      : view.account,
    rules: { ...view.rules, minOrder: await minOrderOf(desk, view.rules) },
    ...(isWhole && view.plan && { keepsPlan: true }),
    market: marketSheet(read, at),
    sources: sourcesOf([...read, ...pairs]),
    warnings: [
      ...clashesAmong(strategies, written.targets),
      ...orphanWarnings(scene),
      ...unread,
      ...textsOfNotes(noted),
    ],
    candidates: rank(
      (await Promise.all(hearings)).map((candidate) => ({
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
