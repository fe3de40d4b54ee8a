import type { Entry } from "../../domain/entry.ts";
import { EMPTY_BOOKS, symbolsOf } from "../../domain/ledger/books.ts";
import { type BookEntry, type BookFact, effectiveEntries } from "../../domain/ledger/entries.ts";
import { foldBooks } from "../../domain/ledger/fold.ts";
import { marketDay } from "../../domain/market/calendar.ts";
import { BOOKED_WITHIN_DAYS } from "../../domain/market/splits.ts";
import { dec } from "../../domain/money/decimal.ts";
import type { Activity, ShareAction } from "../../domain/orders/activity.ts";
import { isInferred, type Link } from "../../domain/orders/balances.ts";
import { reversalsOf } from "../../domain/orders/reconcile-cash.ts";
import { DAY_MS, type Instant } from "../../domain/time.ts";
import { marketCostShare } from "../books/cost-share.ts";
import type { Desk } from "../desk.ts";

/** After this, rows that are not whole will not become so. */
const WHOLE_WITHIN_MS = 3 * DAY_MS;

export const eventKey = (id: string): string => `event:${id}`;

/** Nothing comes before the opening balance, or after now. */
const sinceOpening = (at: Instant, link: Link, now: Instant): Instant => (at < link.at ? link.at : at > now ? now : at);

async function withCostShare(desk: Desk, fact: BookFact, at: Instant): Promise<BookFact> {
  if (!("costShare" in fact) || fact.costShare !== null || !fact.into) return fact;
  const [part, rest] =
    fact.type === "merger"
      ? [fact.received, { amount: fact.amount, currency: fact.currency }]
      : [dec(fact.to).dividedBy(fact.from), { symbol: fact.symbol, quantity: 1 }];
  return {
    ...fact,
    costShare: await marketCostShare(desk, marketDay(at), { symbol: fact.into, quantity: part }, rest),
  };
}

/** The broker's holdings may have shown an action before its rows did. What was inferred from them then gives way. */
async function bookAction(desk: Desk, action: ShareAction, link: Link): Promise<Entry[]> {
  const now = desk.clock.now();
  const moments = action.moments.map((at) => sinceOpening(at, link, now));
  const earliest = Math.min(...moments.map(Date.parse)) - BOOKED_WITHIN_DAYS * DAY_MS;
  const entries = effectiveEntries(await desk.journal.entries());
  const isGuess = (entry: BookEntry): boolean =>
    isInferred(entry) &&
    Date.parse(entry.effectiveAt) >= earliest &&
    symbolsOf(entry).some((symbol) => action.symbols.includes(symbol));
  const [guesses, sure] = [entries.filter(isGuess), entries.filter((entry) => !isGuess(entry))];
  const slots = [
    ...guesses
      .slice(0, 1)
      .map((guess) => ({ at: guess.effectiveAt, before: entries.slice(0, entries.indexOf(guess)) })),
    ...moments.map((at) => ({ at, before: sure.filter(({ effectiveAt }) => effectiveAt <= at) })),
  ];
  const commit = async (facts: BookFact[], at: Instant, replaces: number[]): Promise<Entry[]> => {
    const drafts = facts.map((fact) => ({
      ...fact,
      externalId: action.id,
      effectiveAt: at,
      ...(replaces.length > 0 && { replaces }),
    }));
    return (await desk.journal.transact(() => drafts, { key: eventKey(action.id), reported: true })).entries;
  };
  for (const { at, before } of slots) {
    const facts = await action.factsAfter(foldBooks(EMPTY_BOOKS, before).books);
    if (!facts) continue;
    const replaced = facts.some(({ type }) => type !== "cash-in-lieu" && type !== "unexplained") ? guesses : [];
    return commit(
      await Promise.all(facts.map((fact) => withCostShare(desk, fact, at))),
      at,
      replaced.map(({ seq }) => seq),
    );
  }
  // One from before the desk first saw the account is in its opening holdings.
  if (action.moments.some((at) => at < link.at)) return [];
  return Date.parse(now) - Date.parse(action.postedAt) > WHOLE_WITHIN_MS
    ? commit([action.otherwise], moments[0] ?? now, [])
    : [];
}

/** Books splits, mergers and the like, once the fills around them are in, and takes back what the broker has withdrawn. */
export async function bookActions(
  desk: Desk,
  { actions = [], withdrawn = [] }: Activity,
  link: Link,
): Promise<Entry[]> {
  const { journal } = desk;
  const booked: Entry[] = [];
  for (const action of actions) {
    const isKnown = link.included?.includes(action.id) || (await journal.has(eventKey(action.id)));
    if (!isKnown) booked.push(...(await bookAction(desk, action, link)));
  }
  for (const id of withdrawn) {
    const key = `withdrawn:${id}`;
    if (!(await journal.has(eventKey(id))) || (await journal.has(key))) continue;
    const own = effectiveEntries(await journal.entries()).filter(({ externalId }) => externalId === id);
    booked.push(...(await journal.transact(() => own.flatMap(reversalsOf), { key, reported: true })).entries);
  }
  return booked;
}

/** The symbols of actions that were booked from rows less than a day old. */
export async function justActedOn({ journal, clock }: Desk, { actions = [] }: Activity): Promise<string[]> {
  const symbols: string[] = [];
  for (const { id, postedAt, symbols: own } of actions)
    if (Date.parse(clock.now()) - Date.parse(postedAt) < DAY_MS && (await journal.has(eventKey(id))))
      symbols.push(...own);
  return symbols;
}
