import { EMPTY_BOOKS } from "../ledger/books.ts";
import { cashChanges } from "../ledger/cash-changes.ts";
import type { BookEntry, BookFact } from "../ledger/entries.ts";
import { foldBooks } from "../ledger/fold.ts";
import { type Position, splitQuantity } from "../ledger/lots.ts";
import type { Currency } from "../money/currency.ts";
import { Decimal, dec, type Numeric, ZERO } from "../money/decimal.ts";
import type { Instant } from "../time.ts";
import { ROW_ID } from "./statement.ts";

export type Dated = BookFact & { effectiveAt: Instant };

/** What an entry does to a holding's quantity. Splits aside. */
export function sharesMoved(fact: Pick<BookFact, "type"> & { side?: string; quantity?: string }): Decimal {
  const quantity = dec(fact.quantity ?? 0);
  return fact.type === "removal" || fact.side === "sell" ? quantity.negated() : quantity;
}

/** Quantities and cash as a statement is laid over the books, and what they would have had to start with. */
export class Holdings {
  /** A null quantity is one that the statement does not reveal. */
  readonly missingShares = new Map<string, Decimal | null>();
  readonly missingCash = new Map<Currency, Decimal>();
  private readonly held = new Map<string, { quantity: Decimal; currency: Currency | null; entries: Dated[] }>();
  private readonly cash = new Map<Currency, Decimal>();
  private readonly spent = new Set<Currency>();
  /** How many shares one share held at `start` has become, by splits whose ratio is stated. */
  private readonly factors = new Map<string, Decimal>();
  private readonly start: Instant;
  private moment = "";

  constructor(start: Instant) {
    this.start = start;
  }

  quantity(symbol: string): Decimal {
    return this.held.get(symbol)?.quantity ?? ZERO;
  }

  currency(symbol: string): Currency | null {
    return this.quantity(symbol).isZero() ? null : (this.held.get(symbol)?.currency ?? null);
  }

  /** With its lots, which only a change of shares needs. */
  position(symbol: string): Position | undefined {
    const entries = (this.held.get(symbol)?.entries ?? []).map(
      (entry): BookEntry => ({ seq: 0, recordedAt: "", ...entry }),
    );
    return foldBooks(EMPTY_BOOKS, entries).books.positions[symbol];
  }

  /** What `broker` holds: all but what other brokers' statements brought, or all if that leaves none. */
  quantityAt(broker: string | undefined, symbol: string): Decimal {
    let own = ZERO;
    for (const entry of this.held.get(symbol)?.entries ?? []) {
      const elsewhere =
        "broker" in entry && entry.broker && entry.broker !== broker && entry.externalId?.startsWith(ROW_ID);
      if (entry.type === "split") own = dec(splitQuantity(own, entry.to, entry.from));
      else if (!elsewhere) own = own.plus(sharesMoved(entry));
    }
    return own.greaterThan(0) ? own : this.quantity(symbol);
  }

  lack(symbol: string, quantity: Decimal | null): void {
    const before = this.missingShares.get(symbol) ?? null;
    const atStart = quantity?.dividedBy(this.factors.get(symbol) ?? 1).toDecimalPlaces(12, Decimal.ROUND_UP);
    this.missingShares.set(symbol, atStart?.plus(before ?? 0) ?? before);
  }

  scale(symbol: string, to: Numeric, from: Numeric): void {
    this.factors.set(
      symbol,
      dec(to)
        .dividedBy(from)
        .times(this.factors.get(symbol) ?? 1),
    );
  }

  /** Cash is judged once all rows of one moment are in, as the books judge it. */
  closeMoment(): void {
    for (const currency of this.moment < this.start ? [] : this.spent) {
      const short = (this.cash.get(currency) ?? ZERO).negated();
      if (short.greaterThan(this.missingCash.get(currency) ?? 0)) this.missingCash.set(currency, short);
    }
    this.spent.clear();
  }

  /** `inferred` marks a split whose ratio was worked out from the shares held. */
  post(entry: Dated, inferred = false): void {
    if (entry.effectiveAt !== this.moment) this.closeMoment();
    this.moment = entry.effectiveAt;
    for (const [currency, change] of cashChanges(entry)) {
      this.cash.set(currency, change.plus(this.cash.get(currency) ?? ZERO));
      if (change.isNegative()) this.spent.add(currency);
    }
    if (!("quantity" in entry) && entry.type !== "split") return;
    const holding = this.held.get(entry.symbol) ?? { quantity: ZERO, currency: null, entries: [] };
    this.held.set(entry.symbol, holding);
    holding.entries.push(entry);
    if ("currency" in entry) holding.currency = entry.currency;
    const during = this.moment >= this.start;
    if (entry.type === "split") {
      holding.quantity = dec(splitQuantity(holding.quantity, entry.to, entry.from));
      if (during && !inferred) this.scale(entry.symbol, entry.to, entry.from);
      return;
    }
    const after = holding.quantity.plus(sharesMoved(entry));
    if (after.lessThan(0) && during) this.lack(entry.symbol, after.negated());
    holding.quantity = after.isNegative() ? ZERO : after;
  }
}
