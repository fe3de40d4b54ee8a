import { cashChanges } from "../ledger/cash-changes.ts";
import type { BookFact, Instrument } from "../ledger/entries.ts";
import { splitQuantity } from "../ledger/lots.ts";
import type { Currency } from "../money/currency.ts";
import { Decimal, type DecimalText, dec, type Numeric, ZERO } from "../money/decimal.ts";
import type { Instant } from "../time.ts";
import { type Dated, isImported, type StatedFact } from "./statement.ts";

interface Held {
  /** Negative when it is owed. */
  quantity: Decimal;
  /** The part of it that each account's statements brought. The rest is the owner's own record. */
  imported: Map<string, Decimal>;
  currency: Currency | null;
  instrument?: Instrument;
  lastPrice?: DecimalText;
  lastChanged?: Dated;
}

/** What an entry that names a quantity adds to its own symbol. */
export function sharesMoved(fact: StatedFact | BookFact): Decimal {
  if (!("quantity" in fact) || fact.type === "transfer") return ZERO;
  const leaves =
    fact.type === "trade"
      ? fact.side === "sell"
      : fact.type === "opening"
        ? fact.short
        : fact.type !== "reinvestment" && fact.type !== "stock-dividend";
  return leaves ? dec(fact.quantity).negated() : dec(fact.quantity);
}

/** Quantities and cash as a statement is laid over the books, and what they would have had to start with. */
export class Holdings {
  /** A negative quantity was owed, and a null one is one that the statement does not reveal. */
  readonly missingShares = new Map<string, Decimal | null>();
  readonly missingCash = new Map<Currency, Decimal>();
  readonly cash = new Map<Currency, Decimal>();
  private readonly held = new Map<string, Held>();
  private readonly spent = new Set<Currency>();
  /** How many shares one share held at `start` has become, by splits whose ratio is stated. */
  private readonly factors = new Map<string, Decimal>();
  /** Each import's account, for those of its entries that name none. */
  private readonly accounts = new Map<string, string>();
  private readonly start: Instant;
  private moment = "";

  constructor(start: Instant) {
    this.start = start;
  }

  of(symbol: string): Readonly<Held> | undefined {
    const holding = this.held.get(symbol);
    return holding?.quantity.isZero() ? undefined : holding;
  }

  quantity(symbol: string): Decimal {
    return this.held.get(symbol)?.quantity ?? ZERO;
  }

  symbols(): string[] {
    return [...this.held.keys()].filter((symbol) => this.of(symbol));
  }

  /** All but what other accounts' statements brought. */
  quantityOnlyAt(account: string | undefined, symbol: string): Decimal {
    let own = this.quantity(symbol);
    for (const [other, quantity] of this.held.get(symbol)?.imported ?? [])
      if (other !== account) own = own.minus(quantity);
    return own;
  }

  /** What `account` holds, or all if it seems to hold none. */
  quantityAt(account: string | undefined, symbol: string): Decimal {
    const [own, all] = [this.quantityOnlyAt(account, symbol), this.quantity(symbol)];
    return own.times(all).greaterThan(0) ? own : all;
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

  accountOf(entry: BookFact): string | undefined {
    if (!isImported(entry)) return undefined;
    const key = entry.importId ?? entry.source;
    if ("broker" in entry && entry.broker && entry.type !== "transfer") this.accounts.set(key, entry.broker);
    return this.accounts.get(key);
  }

  add(symbol: string, change: Decimal, account?: string): Held {
    const holding = this.held.get(symbol) ?? { quantity: ZERO, imported: new Map(), currency: null };
    this.held.set(symbol, holding);
    holding.quantity = holding.quantity.plus(change);
    if (account) holding.imported.set(account, change.plus(holding.imported.get(account) ?? ZERO));
    return holding;
  }

  pay(changes: [Currency, Decimal][]): void {
    for (const [currency, change] of changes) {
      this.cash.set(currency, change.plus(this.cash.get(currency) ?? ZERO));
      if (change.isNegative()) this.spent.add(currency);
    }
  }

  /** `inferred` marks a split whose ratio was worked out from the shares held. */
  post(entry: Dated, inferred = false): void {
    if (entry.effectiveAt !== this.moment) this.closeMoment();
    this.moment = entry.effectiveAt;
    this.pay(cashChanges(entry));
    switch (entry.type) {
      case "split":
        if (this.moment >= this.start && !inferred) this.scale(entry.symbol, entry.to, entry.from);
        this.spread(entry.symbol, entry.symbol, entry.to, entry.from, "instead");
        break;
      case "spin-off":
        this.spread(entry.symbol, entry.into, entry.to, entry.from, "beside", entry.converted?.currency);
        break;
      case "rename":
        this.spread(entry.symbol, entry.into, 1, 1, "instead");
        break;
      case "transfer":
        this.add(entry.symbol, dec(entry.quantity).negated(), entry.fromBroker);
        this.add(entry.symbol, dec(entry.quantity), entry.broker);
        break;
      default:
        if ("quantity" in entry) this.change(entry);
    }
    if (entry.type === "income" || entry.type === "price" || !("symbol" in entry)) return;
    for (const symbol of [entry.symbol, "into" in entry && entry.into]) {
      const holding = symbol && this.held.get(symbol);
      if (holding) holding.lastChanged = entry;
    }
  }

  /** Gives every account `to` of `into` for each `from` of `symbol`. */
  private spread(
    symbol: string,
    into: string,
    to: Numeric,
    from: Numeric,
    how: "instead" | "beside",
    currency?: Currency,
  ): void {
    const old = this.of(symbol);
    if (!old) return;
    if (how === "instead") this.held.delete(symbol);
    const holding = this.add(into, dec(splitQuantity(old.quantity, to, from)));
    holding.currency = currency ?? old.currency;
    if (how === "instead") holding.instrument ??= old.instrument;
    for (const [account, quantity] of old.imported)
      holding.imported.set(account, dec(splitQuantity(quantity, to, from)).plus(holding.imported.get(account) ?? 0));
  }

  private change(entry: Extract<Dated, { quantity: string }>): void {
    const { symbol, type } = entry;
    const before = this.quantity(symbol);
    const account = this.accountOf(entry);
    // An action counts shares without a sign, and applies to what is owed as to what is owned.
    const isMirrored = before.isNegative() && (type === "removal" || type === "merger" || type === "stock-dividend");
    const change = isMirrored ? sharesMoved(entry).negated() : sharesMoved(entry);
    const holding = this.add(symbol, change, account);
    if (entry.type === "trade" || entry.type === "opening" || entry.type === "reinvestment") {
      holding.currency = entry.currency;
      if (entry.type !== "reinvestment") holding.lastPrice = entry.price;
      if (entry.type !== "reinvestment" && entry.instrument) holding.instrument = entry.instrument;
    } else if (entry.type === "merger" && entry.into) {
      const received = dec(entry.received).times(isMirrored ? -1 : 1);
      this.add(entry.into, received, account).currency = entry.converted?.currency ?? holding.currency;
    }
    if (!holding.quantity.isNegative() || !change.isNegative() || isMirrored || ("short" in entry && entry.short))
      return;
    const lacking = Decimal.max(holding.quantity, change).negated();
    if (this.moment >= this.start) this.lack(symbol, lacking);
    this.add(symbol, lacking, account);
  }
}
