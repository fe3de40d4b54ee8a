import { describeBooked } from "../ledger/describe.ts";
import { type BookEntry, type BookFact, dayOfEntry, type Reversal } from "../ledger/entries.ts";
import type { Day, Instant } from "../time.ts";
import { phrase, type Text } from "../words/phrase.ts";
import { cashTotals, type Original } from "./cancellations.ts";
import { eventsOf } from "./events.ts";
import { Holdings, sharesMoved } from "./holdings.ts";
import { objection } from "./objections.ts";
import { type Amendment, type Earlier, isMove, type MoveRow, type Scene, type Settled } from "./scene.ts";
import { settleEvent, settleRow } from "./settle.ts";
import { type Dated, type Doubt, type Listed, type StatedFact, type StatementRow, unexplained } from "./statement.ts";

export interface Placing extends Pick<Scene, "account" | "prices" | "parents"> {
  /** The books' own entries, in effective order. */
  booked: readonly BookEntry[];
  /** The trade that each cancellation takes back. */
  originals: Map<StatementRow, Original>;
  /** By a row's id, the entries that it stands in for: those of an earlier try at it, or ones that it corrects. */
  superseded: Map<string, BookEntry[]>;
  /** The number that the first new entry will have. */
  firstSeq: number;
  instantOf(day: Day): Instant;
  /** Makes the journal's entry for a row's fact. */
  stamp(fact: StatedFact | Omit<Reversal, "source">, row: StatementRow, day: Day): Dated;
}

export interface Placed {
  drafts: Dated[];
  /** The entries that the drafts take back. */
  takenBack: Dated[];
  skipped: Listed[];
  /** Rows that are not understood, whose cash is booked. */
  cashOnly: Listed[];
  /** Rows that were booked as not understood before, and still are. */
  unchanged: Set<StatementRow>;
  warnings: Text[];
  holdings: Holdings;
}

const ACTIONS = new Set<BookFact["type"]>(["split", "spin-off", "merger", "stock-dividend", "opening", "removal"]);

/** What the journal and the import add to a fact. */
const STAMPS = /^(seq|recordedAt|effectiveAt|day|hash|commit|idempotencyKey|request|replaces)$/;

// Only stamps are left out, and none is part of a stated fact.
const restated = (fact: StatedFact): StatedFact =>
  Object.fromEntries(Object.entries(fact).filter(([key]) => !STAMPS.test(key))) as StatedFact;

/** A row's cash as entries that wait for the owner, one for each currency. */
function unexplainedIn({ facts, cancels }: StatementRow): StatedFact[] {
  const main = facts.find((fact) => "symbol" in fact) ?? facts[0];
  if (!main || main.type === "unexplained") return facts.slice(0, 1);
  const { text } = describeBooked({ ...main, source: "" });
  const words = cancels ? phrase("import.cancelOf", { trade: text }).text : text;
  const totals = [...cashTotals(facts, new Map(), cancels ? -1 : 1)].filter(([, cash]) => !cash.isZero());
  const symbol = "symbol" in main ? main.symbol : undefined;
  return totals.length > 0
    ? totals.map(([currency, cash]) => unexplained(words, cash.toString(), currency, symbol))
    : [unexplained(words, "0", "currency" in main ? main.currency : "", symbol)];
}

/** Lays new rows over the books, a day at a time. */
class Placer {
  readonly placed: Placed;
  private readonly placing: Placing;
  private readonly scene: Scene;
  private readonly actionOf = new Map<Dated, Earlier>();
  /** Entries of the books that no longer count, and rows that are booked only to be reversed. */
  private readonly gone = new Set<Dated | StatementRow>();
  private readonly seqsOf = new Map<StatementRow, number[]>();
  private readonly notes: { line: number; about: Pick<Earlier, "warning"> }[] = [];
  private next = 0;

  constructor(placing: Placing, firstDay: Day | undefined) {
    const { booked, originals, superseded, account, prices, parents } = placing;
    const holdings = new Holdings(firstDay ? placing.instantOf(firstDay) : "never");
    this.placing = placing;
    this.placed = {
      drafts: [],
      takenBack: [],
      skipped: [],
      cashOnly: [],
      unchanged: new Set(),
      warnings: [],
      holdings,
    };
    const cancelled = [...originals.values()].flatMap(({ rows, entries }) => [...rows, ...entries]);
    for (const item of [...cancelled, ...[...superseded.values()].flat()]) this.gone.add(item);
    for (const entry of booked) if (ACTIONS.has(entry.type)) this.actionOf.set(entry, { seq: entry.seq, entry });
    this.scene = { day: "", account, holdings, prices, parents, actions: [...this.actionOf.values()] };
  }

  /** A statement seldom times its rows, so one that needs what is not yet held waits for the rest of its day. */
  placeDay(day: Day, rows: StatementRow[]): void {
    this.catchUp(this.placing.instantOf(day));
    this.scene.day = day;
    const moves = rows.filter(isMove);
    // A row that was put off to this day is no part of the day's own events.
    const events = [moves.filter((row) => row.day === day), moves.filter((row) => row.day !== day)].flatMap(eventsOf);
    // A split takes effect before the day's trading, and shares are sent away, bought out or paid for after it.
    const isLate = (event: MoveRow[]): boolean =>
      event.every(
        ({ move, day: stated }) =>
          stated !== day ||
          /payout|fraction|expiry/.test(move.cause) ||
          (move.cause !== "split" && move.quantity.startsWith("-")),
      );
    for (const event of events) if (!isLate(event)) this.placeEvent(event);
    const waiting: StatementRow[] = [];
    for (const row of rows) {
      if (isMove(row)) continue;
      if (row.cancels || this.shortfall(row)) waiting.push(row);
      else this.placeRow(row);
    }
    for (const row of waiting) if (!row.cancels) this.placeRow(row);
    for (const row of waiting) if (row.cancels) this.placeCancellation(row);
    const isCash = (event: MoveRow[]): number => Number(/payout|fraction/.test(event.at(-1)?.move.cause ?? ""));
    for (const event of events.filter(isLate).sort((a, b) => isCash(a) - isCash(b))) this.placeEvent(event);
  }

  finish(): Placed {
    this.catchUp("9999");
    this.scene.holdings.closeMoment();
    for (const { line, about } of this.notes)
      if (about.warning) this.placed.warnings.push(phrase("import.onLine", { line, text: about.warning }));
    return this.placed;
  }

  private catchUp(until: Instant): void {
    const { booked } = this.placing;
    for (let entry = booked[this.next]; entry && entry.effectiveAt <= until; entry = booked[++this.next])
      if (!this.gone.has(entry)) this.post(entry);
  }

  private post(entry: Dated, inferred = false): void {
    const { holdings, account } = this.scene;
    const action = ACTIONS.has(entry.type) && this.actionOf.get(entry);
    if (action && "symbol" in entry) action.held = holdings.quantityAt(account, entry.symbol ?? "");
    holdings.post(entry, inferred);
  }

  /** The trade that takes more than is held, or covers more than is owed. */
  private shortfall({ facts, trait }: StatementRow): StatedFact | undefined {
    return facts.find((fact) => {
      if (!("quantity" in fact) || ("short" in fact && fact.short)) return false;
      if (fact.type === "trade" && fact.side === "buy" && trait !== "covers") return false;
      const held = this.scene.holdings.quantity(fact.symbol);
      if (fact.type === "trade") return held.plus(sharesMoved(fact)).comparedTo(0) === (fact.side === "buy" ? 1 : -1);
      return held.abs().plus(sharesMoved(fact)).lessThan(0);
    });
  }

  /** Adds a draft, and gives its number. A row's first draft takes the place of what the row supersedes. */
  private draft(entry: Dated, row: StatementRow): number {
    const { superseded, firstSeq } = this.placing;
    const old = superseded.size > 0 && entry.type !== "reversal" ? superseded.get(row.identity) : undefined;
    if (old) {
      entry.replaces = [...(entry.replaces ?? []), ...old.map(({ seq }) => seq)];
      this.placed.takenBack.push(...old);
      superseded.delete(row.identity);
    }
    return firstSeq + this.placed.drafts.push(entry) - 1;
  }

  private book(fact: StatedFact, row: StatementRow, day = this.scene.day): Earlier | undefined {
    const entry = this.placing.stamp(fact, row, day);
    const seq = this.draft(entry, row);
    if (this.gone.has(row)) {
      this.seqsOf.set(row, [...(this.seqsOf.get(row) ?? []), ...(entry.replaces ?? []), seq]);
      this.placed.takenBack.push(entry);
      return undefined;
    }
    const action = ACTIONS.has(entry.type) ? { seq, entry } : undefined;
    if (action) this.actionOf.set(entry, action);
    this.post(entry, row.move !== undefined);
    if (action) this.scene.actions.push(action);
    return action;
  }

  /** The journal is never edited, so the amended entry is a new one in the old one's place. */
  private amend({ of, fact, shares }: Amendment, row: StatementRow, hasOwnEntry: boolean): void {
    const { holdings, actions, account } = this.scene;
    const old = of.entry;
    const oldAccount = holdings.accountOf(old);
    of.warning = undefined;
    if (of.held) holdings.pay([...cashTotals([fact], cashTotals([old], new Map(), -1))]);
    for (const [symbol, change] of shares) {
      const holding = holdings.add(symbol, change, fact.type === "transfer" ? oldAccount : account);
      if (fact.type === "merger") holding.currency ??= fact.converted?.currency ?? fact.currency;
    }
    if (hasOwnEntry && of.seq >= this.placing.firstSeq) return void Object.assign(old, fact);
    const entry = this.placing.stamp(restated(fact), row, fact.type === "transfer" ? this.scene.day : dayOfEntry(old));
    // Where the row has an entry of its own to bear its id, the amended one keeps the id that it had.
    if (hasOwnEntry) entry.externalId = old.externalId;
    if (fact.type !== "transfer") entry.effectiveAt = old.effectiveAt;
    entry.replaces = [...(old.replaces ?? []), of.seq];
    this.gone.add(old);
    this.placed.takenBack.push(old);
    Object.assign(of, { entry, seq: this.draft(entry, row) });
    if (fact.type !== "transfer") return;
    actions.splice(actions.indexOf(of), 1);
    holdings.post(entry);
  }

  private doubt(rows: StatementRow[], { reason, harmless }: Doubt): void {
    const { superseded } = this.placing;
    const { skipped, cashOnly, unchanged } = this.placed;
    const earlier = superseded.get(rows[0]?.identity ?? "");
    // What stood for these rows stays, then.
    for (const entry of earlier ?? []) this.scene.holdings.pay([...cashTotals([entry])]);
    const paidOf = (row: StatementRow): StatedFact[] =>
      unexplainedIn(row).filter((fact) => "amount" in fact && fact.amount !== "0");
    const paying = harmless ? [] : rows.filter((row) => paidOf(row).length > 0);
    for (const row of rows) {
      if (!paying.includes(row)) skipped.push({ line: row.line, reason });
      else if (earlier) unchanged.add(row);
      else cashOnly.push({ line: row.line, reason });
    }
    if (harmless || earlier) return;
    for (const row of paying.length > 0 ? paying : rows.slice(0, 1))
      for (const fact of unexplainedIn(row)) this.book(fact, row);
  }

  private settle(rows: StatementRow[], row: StatementRow, settled: Settled): boolean {
    if ("reason" in settled) {
      this.doubt(rows, settled);
      return false;
    }
    const { facts, amends, warning, day } = settled;
    for (const fact of this.gone.has(row) ? [] : facts) {
      const against = objection(this.scene, fact);
      if (against) return this.settle(rows, row, against);
    }
    if (amends) this.amend(amends, row, facts.length > 0);
    let action: Earlier | undefined;
    for (const fact of facts) action = this.book(fact, row, day) ?? action;
    if (warning) this.notes.push({ line: row.line, about: Object.assign(action ?? {}, { warning }) });
    return true;
  }

  private placeRow(row: StatementRow): void {
    const { holdings } = this.scene;
    const cover = row.trait === "covers" && !this.gone.has(row) && this.shortfall(row);
    const owed = cover && cover.type === "trade" && holdings.quantity(cover.symbol).plus(cover.quantity).negated();
    if (!this.settle([row], row, settleRow(this.scene, row)) || !cover || !owed || cover.type !== "trade") return;
    const lacking = owed.clamp(`-${cover.quantity}`, 0);
    holdings.lack(cover.symbol, lacking);
    holdings.add(cover.symbol, lacking, this.scene.account);
  }

  private placeEvent(rows: MoveRow[]): void {
    const [first] = rows;
    const { settled, rest } = settleEvent(this.scene, rows);
    if (!first || !this.settle(rows, first, settled) || !rest) return;
    const cash = rest();
    if ("facts" in cash) this.settle(rows, first, cash);
    else
      for (const row of rows)
        for (const fact of row.facts) if ("amount" in fact && fact.amount !== "0") this.book(fact, row);
  }

  private placeCancellation(row: StatementRow): void {
    const { originals, superseded, stamp } = this.placing;
    const { otherwise, warning } = row.cancels ?? {};
    const original = originals.get(row);
    if (!original) {
      this.settle([row], row, otherwise ? { facts: otherwise, warning } : { reason: phrase("import.noOriginal") });
      return;
    }
    const entries = [...original.entries, ...(superseded.get(row.identity) ?? [])];
    superseded.delete(row.identity);
    this.placed.takenBack.push(...entries);
    const seqs = [...original.rows.flatMap((each) => this.seqsOf.get(each) ?? []), ...entries.map(({ seq }) => seq)];
    // Reversing an entry would bring back those that it replaced.
    for (const of of [...entries.flatMap(({ replaces = [] }) => replaces), ...seqs])
      this.draft(stamp({ type: "reversal", of }, row, this.scene.day), row);
    for (const fact of row.facts) this.book(fact, row, fact.type === "trade" ? original.day : undefined);
  }
}

/** Lays new rows, oldest first, over the books. */
export function placeRows(days: Map<Day, StatementRow[]>, placing: Placing): Placed {
  const [firstDay] = days.keys();
  const placer = new Placer(placing, firstDay);
  for (const [day, rows] of days) placer.placeDay(day, rows);
  return placer.finish();
}
