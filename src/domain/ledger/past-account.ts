import type { Currency } from "../money/currency.ts";
import { Decimal, dec, ZERO } from "../money/decimal.ts";
import { type Books, bookWorth, EMPTY_BOOKS, symbolsOf } from "./books.ts";
import { cashChanges, isFlow } from "./cash-changes.ts";
import type { BookEntry, BookEntryOf } from "./entries.ts";
import { foldBooks } from "./fold.ts";
import { splitQuantity } from "./lots.ts";
import { PastHolding, type PastMarket } from "./past-holding.ts";
import type { Close } from "./returns.ts";

/** The account, followed from day to day. Lots are worked out only for `unlisted` holdings, which may stand at cost. */
export class PastAccount {
  readonly holdings = new Map<string, PastHolding>();
  /** Exact sums of what was paid in, net, and of the cash that nobody has explained. */
  netFlow: Decimal = ZERO;
  unexplained: Decimal = ZERO;
  private readonly cash = new Map<Currency, Decimal>();
  private readonly held = new Set<PastHolding>();
  private readonly moved = new Set<PastHolding>();
  private readonly lots: Pick<Books, "positions" | "recordedPrices"> = { positions: {}, recordedPrices: {} };
  private readonly market: PastMarket;
  private readonly unlisted: ReadonlySet<string>;
  /** `added` is what today's flows and trades had added to equity by the close. */
  private today = { day: 0, paidIn: 0, paidOut: 0, added: 0 };

  constructor(market: PastMarket, unlisted: ReadonlySet<string>) {
    this.market = market;
    this.unlisted = unlisted;
  }

  /** Books a day's entries, and gives its close. */
  pass(day: number, entries: readonly BookEntry[]): Close {
    this.today = { day, paidIn: 0, paidOut: 0, added: 0 };
    for (const entry of entries) this.witness(entry);
    for (const entry of entries) this.post(entry);
    for (const holding of this.moved) {
      holding.close(holding.value(day));
      if (holding.quantity.isZero() || holding.watchOnly) this.held.delete(holding);
      else this.held.add(holding);
    }
    this.moved.clear();
    let equity = 0;
    for (const [currency, amount] of this.cash)
      if (!amount.isZero()) equity += amount.toNumber() * this.market.rate(currency, day);
    for (const holding of this.held) equity += holding.value(day);
    const { paidIn, paidOut, added } = this.today;
    return { day, equity, flow: paidIn - paidOut, paidOut, beforeFlow: equity - added };
  }

  private holding(symbol: string): PastHolding {
    const holding = this.holdings.get(symbol) ?? new PastHolding(symbol, this.market);
    this.holdings.set(symbol, holding);
    return holding;
  }

  private witness(entry: BookEntry): void {
    if (!("price" in entry || entry.type === "split" || entry.type === "reinvestment")) return;
    const [holding, { day }] = [this.holding(entry.symbol), this.today];
    const known = holding.witnessed;
    if (entry.type !== "price" && known?.recorded && known.day === day) return;
    if (entry.type === "split") {
      if (known) known.price *= Number(entry.from) / Number(entry.to);
      return;
    }
    const { type, currency } = entry;
    const price =
      "price" in entry
        ? Number(entry.price)
        : (Number(entry.amount) - Number(entry.withholding)) / Number(entry.quantity);
    // An opening's price is an old cost, so any other is better.
    if (type === "opening") holding.witnessed ??= { day: 0, price, currency };
    else holding.witnessed = { day, price, currency, recorded: type === "price" };
  }

  private flow(amount: Decimal, sum: "netFlow" | "unexplained" = "netFlow"): void {
    this[sum] = this[sum].plus(amount);
    if (amount.isNegative()) this.today.paidOut -= amount.toNumber();
    else this.today.paidIn += amount.toNumber();
  }

  /** Shares that arrive or leave count at that day's price. */
  private flowOfShares(worth: number): void {
    this.flow(dec(worth).toDecimalPlaces(2));
    this.today.added += worth;
  }

  private post(entry: BookEntry): void {
    const holding =
      "symbol" in entry && entry.symbol && entry.type !== "unexplained" ? this.holding(entry.symbol) : null;
    const isEarned = entry.type === "income" || entry.type === "fee";
    // A watch-only holding is outside the account.
    const isOutside = isFlow(entry) || (holding?.watchOnly && !isEarned);
    let cash = 0;
    for (const [currency, change] of cashChanges(entry)) {
      this.cash.set(currency, change.plus(this.cash.get(currency) ?? ZERO));
      const rate = this.market.rate(currency, this.today.day);
      const booked = ("rate" in entry && entry.rate) || rate;
      if (change.isZero()) continue;
      const amount = change.toNumber();
      cash += amount * Number(booked);
      if (isOutside) this.flow(change.times(booked), entry.type === "unexplained" ? "unexplained" : "netFlow");
      if (isOutside || entry.type === "trade" || entry.type === "exchange") this.today.added += amount * rate;
    }
    if (!holding) return;
    this.moved.add(holding);
    if (isEarned || entry.type === "return-of-capital") holding.today.earned += cash;
    else holding.pay(-cash);
    this.postShares(entry, holding);
  }

  private postShares(entry: BookEntry, holding: PastHolding): void {
    const { day } = this.today;
    const before = holding.value(day);
    const successorBefore = "into" in entry && entry.into ? this.holding(entry.into).value(day) : 0;
    if (this.unlisted.has(holding.symbol)) this.foldLots(entry);
    switch (entry.type) {
      case "trade":
        // A sale of more than the books hold leaves none.
        holding.add(
          entry.side === "buy"
            ? entry.quantity
            : (entry.short
                ? dec(entry.quantity)
                : Decimal.min(entry.quantity, Decimal.max(holding.quantity, 0))
              ).negated(),
        );
        break;
      case "opening":
        holding.add(entry.short ? `-${entry.quantity}` : entry.quantity);
        break;
      case "reinvestment":
        holding.add(entry.quantity);
        break;
      case "removal":
      case "cash-in-lieu":
        holding.reduce(Decimal.min(entry.quantity, holding.quantity.abs()));
        break;
      case "split":
        holding.split(entry.to, entry.from);
        break;
      case "stock-dividend":
        this.spread(holding, entry.quantity);
        break;
      case "spin-off":
      case "merger":
        this.succeed(entry, holding, successorBefore);
        break;
    }
    if (entry.type !== "trade" && entry.type !== "opening" && entry.type !== "removal") return;
    const added = holding.value(day) - before;
    holding.today.added += added;
    if (entry.type !== "trade") holding.pay(added);
    if (holding.watchOnly) return;
    if (entry.type === "trade") this.today.added += added;
    else this.flowOfShares(added);
  }

  private spread(holding: PastHolding, more: string): void {
    const held = holding.quantity.abs();
    if (held.isZero()) return;
    holding.split(held.plus(more), held);
    if (holding.witnessed && holding.witnessed.day < this.today.day)
      holding.witnessed.price *= held.dividedBy(held.plus(more)).toNumber();
  }

  /** Worth passes from the old holding to the new. Until a feed has the new one, it has the share of that worth that its cost has. */
  private succeed(entry: BookEntryOf<"spin-off" | "merger">, old: PastHolding, before: number): void {
    const { day } = this.today;
    const [sign, price] = [old.quantity.isNegative() ? -1 : 1, old.price(day - 1)];
    const given = entry.type === "merger" ? dec(entry.quantity).times(sign) : old.quantity;
    const received =
      entry.type === "merger" ? dec(entry.received).times(sign) : dec(splitQuantity(given, entry.to, entry.from));
    const share = Number(entry.costShare ?? Number.NaN);
    if (entry.type === "merger") old.reduce(Decimal.min(entry.quantity, old.quantity.abs()));
    else if (old.witnessed && old.witnessed.day < day && share > 0) old.witnessed.price *= 1 - share;
    if (!entry.into) return;
    const next = this.holding(entry.into);
    const currency = entry.converted?.currency ?? old.witnessed?.currency;
    if (currency) {
      const worth = (price * given.toNumber() * share) / this.market.rate(currency, day);
      next.witnessed ??= { day: 0, price: worth / received.toNumber(), currency };
    }

    next.add(received);
    const worth = next.value(day) - before;
    this.moved.add(next);
    old.pay(-worth);
    next.pay(worth);
    next.today.added += worth;
    if (old.watchOnly !== next.watchOnly) this.flowOfShares(old.watchOnly ? worth : -worth);
  }

  /** Folds one entry over the holdings that it names, and no others, of which there may be thousands. */
  private foldLots(entry: BookEntry): void {
    const symbols = symbolsOf(entry);
    const named = <Value>(all: Record<string, Value>): Record<string, Value> =>
      Object.fromEntries(symbols.flatMap((symbol) => (all[symbol] ? [[symbol, all[symbol]]] : [])));
    const before = {
      ...EMPTY_BOOKS,
      positions: named(this.lots.positions),
      recordedPrices: named(this.lots.recordedPrices),
    };
    const { books } = foldBooks(before, [entry]);
    for (const symbol of symbols) {
      delete this.lots.positions[symbol];
      delete this.lots.recordedPrices[symbol];
      const worth = bookWorth(books, symbol);
      this.holding(symbol).standing = worth && { amount: worth.amount.toNumber(), currency: worth.currency };
    }
    Object.assign(this.lots.positions, books.positions);
    Object.assign(this.lots.recordedPrices, books.recordedPrices);
  }
}
