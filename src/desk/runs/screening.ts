import { DeskError } from "../../domain/errors.ts";
import type { PriceHistory } from "../../domain/market/bars.ts";
import { isStale } from "../../domain/market/calendar.ts";
import { quoteOf } from "../../domain/market/history.ts";
import { mandateFor } from "../../domain/orders/order-book.ts";
import { type Strategy, symbolsNeeded } from "../../domain/strategy/strategy.ts";
import type { Exit, Watched } from "../../domain/trading/screen.ts";
import { barred, type Screened, screen, stoppedOut } from "../../domain/trading/screen.ts";
import { venueLists } from "../../domain/trading/venue.ts";
import type { Text } from "../../domain/words/phrase.ts";
import { phrase } from "../../domain/words/phrase.ts";
import { instrumentOf } from "../account/instrument.ts";
import type { AccountView } from "../account/read-account.ts";
import type { Desk } from "../desk.ts";
import { loadStrategies } from "./load-strategies.ts";
import { isInPlan, planScreened } from "./plan-in-run.ts";

export interface Scene {
  desk: Desk;
  view: AccountView;
  strategies: Strategy[];
  /** The histories that they name with `of`. */
  others: PriceHistory[];
  /** The largest orders of a due basket, as signed shares of equity. */
  planned: Map<string, number>;
}

export const historyOrError = (desk: Desk, symbol: string, at: string): Promise<PriceHistory | DeskError> =>
  desk.prices.history(symbol, at).catch((error: unknown) => {
    if (error instanceof DeskError) return error;
    throw error;
  });

/** What strategies read with `of`. Stale prices are left out, so that a condition on them is undefined, and never true. */
export async function othersFor(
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

export function screened(scene: Scene, symbol: string, history: PriceHistory | null): Screened {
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

/** The sales that a run would call for. Only a holding with a stop or a strategy can have one. */
export async function dueExits(desk: Desk, view: AccountView): Promise<{ exits: Exit[]; unchecked: Text[] }> {
  const { state, account, observed, unbookedSplits } = view;
  const ownersOf = (symbol: string): string[] => Object.keys(state.books.positions[symbol]?.stakes ?? {});
  const symbols = account.holdings
    .map(({ symbol }) => symbol)
    .filter((symbol) => !unbookedSplits.some((split) => split.symbol === symbol))
    .filter((symbol) => mandateFor(state, symbol)?.stop || ownersOf(symbol).length > 0);
  const owners = symbols.flatMap(ownersOf);
  const strategies = owners.length > 0 ? (await loadStrategies(desk)).filter(({ name }) => owners.includes(name)) : [];
  const { others, unread } = await othersFor(desk, strategies, observed.marks.at);
  const scene = { desk, view, strategies, others, planned: new Map<string, number>() };
  const exits = await Promise.all(
    symbols.map(async (symbol) => {
      const history = await historyOrError(desk, symbol, observed.marks.at);
      return screened(scene, symbol, history instanceof DeskError ? null : history).exits;
    }),
  );
  return { exits: exits.flat(), unchecked: unread };
}
