import { MARKET_SYMBOLS, marketSheet } from "../../domain/committee/briefs/market-sheet.ts";
import { priceSheet, researchSheets } from "../../domain/committee/briefs/research-sheets.ts";
import { sellable } from "../../domain/committee/conclusion.ts";
import type { Candidate, Exit, PassedOver, RunInputs } from "../../domain/committee/inputs.ts";
import { badInput, DeskError, messageOf } from "../../domain/errors.ts";
import type { PriceHistory } from "../../domain/market/bars.ts";
import { isStale, marketDay } from "../../domain/market/calendar.ts";
import { quoteOf } from "../../domain/market/history.ts";
import { priceFacts } from "../../domain/market/price-facts.ts";
import { mandateFor } from "../../domain/orders/order-book.ts";
import { readWatchlist, WATCHLIST_FILE } from "../../domain/settings/watchlist.ts";
import type { Strategy } from "../../domain/strategy/strategy.ts";
import { barred, exitOf, type Screened, type Subject, screen } from "../../domain/trading/screen.ts";
import { venueLists } from "../../domain/trading/venue.ts";
import { textOf } from "../../domain/words/phrase.ts";
import { instrumentOf } from "../account/instrument.ts";
import type { AccountView } from "../account/read-account.ts";
import { syncAccount } from "../account/sync-account.ts";
import type { Desk } from "../desk.ts";
import { researchOf } from "../market/asset-research.ts";
import { loadRules } from "../setup/load-rules.ts";
import { loadStrategies } from "./load-strategies.ts";

type Sensed = Pick<RunInputs, "at" | "account" | "rules" | "market" | "candidates" | "exits" | "passedOver">;

interface Scene {
  desk: Desk;
  view: AccountView;
  strategies: Strategy[];
}

const historyOrError = (desk: Desk, symbol: string, at: string): Promise<PriceHistory | DeskError> =>
  desk.prices.history(symbol, at).catch((error: unknown) => {
    if (error instanceof DeskError) return error;
    throw error;
  });

/** The watchlist, and the broker's lists that desk.md names. Holdings are still watched when those cannot be read. */
async function watchedSymbols({ store, custodian, notify }: Desk): Promise<string[]> {
  const own = readWatchlist((await store.read(WATCHLIST_FILE)) ?? "");
  const listed = await custodian?.screenSymbols().catch((error: unknown) => {
    notify(`Your lists at the broker were not screened. ${messageOf(error)}`);
  });
  return [...new Set([...own, ...(listed ?? [])])];
}

const subjectOf = ({ view: { account, rules, state }, strategies }: Scene, symbol: string): Subject => ({
  symbol,
  account,
  targets: rules.targets,
  strategies,
  mandate: mandateFor(state, symbol),
});

function screened(scene: Scene, history: PriceHistory): Screened {
  const { symbol, day, calendar } = quoteOf(history);
  if (scene.desk.settings.assets[symbol]?.watchOnly) return barred("It is marked watchOnly in desk.md.");
  if (!venueLists(scene.desk.venue, symbol)) return barred("The broker trades only US shares and funds.");
  if (isStale(day, calendar, scene.view.observed.marks.at)) {
    return barred(
      `STALE_PRICE: its last bar is from ${day}. Bring its prices up to date, or go back with --as-of ${day}.`,
    );
  }
  return screen(subjectOf(scene, symbol), history.bars);
}

async function candidateOf({ desk, view }: Scene, history: PriceHistory, found: Screened): Promise<Candidate> {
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
    ...found,
    price: priceSheet(facts, history.calendar, at),
    ...researchSheets(research, history, at),
  };
}

function exitFor(scene: Scene, symbol: string, history: PriceHistory | null): Exit[] {
  const { position, pricing } = instrumentOf(scene.desk.settings, scene.view, symbol);
  if (!position || sellable(scene.view.account, symbol).isZero()) return [];
  const strategy = mandateFor(scene.view.state, symbol)?.strategy;
  if (strategy && !scene.strategies.some(({ name }) => name === strategy)) {
    scene.desk.notify(
      `${symbol} was bought under strategies/${strategy}.md, which is gone, so only its stop is watched.`,
    );
  }
  const exit = exitOf(
    subjectOf(scene, symbol),
    history?.bars ?? null,
    pricing?.price ?? null,
    marketDay(position.openedAt),
  );
  return exit ? [exit] : [];
}

/**
 * Reads the account and the market. Named symbols are always heard; with none, every holding and target asset is,
 * and the watchlist's survivors of the screen. Holdings are checked for exits either way.
 */
export async function sense(desk: Desk, named: string[]): Promise<Sensed> {
  const strategies = await loadStrategies(desk);
  const watched = named.length > 0 ? [] : await watchedSymbols(desk);
  const targets = named.length > 0 ? [] : (await loadRules(desk)).targets.map(({ symbol }) => symbol);
  const view = await syncAccount(desk, [...named, ...targets, ...watched]);
  const scene = { desk, view, strategies };
  const { at } = view.observed.marks;
  const held = view.account.holdings.map(({ symbol }) => symbol);
  const required = new Set(named.length > 0 ? named : [...held, ...targets]);
  const symbols = [...new Set([...required, ...watched, ...held])];
  if (symbols.length === 0)
    throw badInput(
      "NOTHING_TO_RUN",
      'There is nothing to research. Name a symbol, or add one with "countersign watch add SYMBOL".',
    );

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
      passedOver.push({ symbol, why: `It was not checked for exits. ${textOf(split.problem)}`, failed: true });
      continue;
    }
    const isRead = history !== undefined && !(history instanceof DeskError);
    if (held.includes(symbol)) exits.push(...exitFor(scene, symbol, isRead ? history : null));
    if (!isRead) {
      // An asset that the owner prices by hand has no bars to judge, and that is no failure.
      const isNeeded = required.has(symbol) || held.includes(symbol);
      const failed = named.includes(symbol) || (isNeeded && !view.observed.marks.quotes[symbol]);
      passedOver.push({ symbol, why: history?.message ?? "", failed });
    } else if (required.has(symbol) || watched.includes(symbol)) {
      const result = screened(scene, history);
      if (required.has(symbol) || result.openings.length > 0) hearings.push(candidateOf(scene, history, result));
      else passedOver.push({ symbol, why: result.lacking.join(" ") || "There is no strategy for it.", failed: false });
    }
  }
  if (errors[0] && errors.length === symbols.length && exits.length === 0) throw errors[0].error;
  const market = marketSheet(backdrop?.flatMap((history) => (history instanceof DeskError ? [] : history)) ?? [], at);
  return {
    at,
    // One misvalued holding would make every other weight look too large.
    account: view.unbookedSplits.length > 0 ? { ...view.account, equity: null, dayGain: null } : view.account,
    rules: view.rules,
    market,
    candidates: await Promise.all(hearings),
    exits,
    passedOver,
  };
}
