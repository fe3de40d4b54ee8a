import { type Books, EMPTY_BOOKS } from "../ledger/books.ts";
import { type BookEntry, dayOfEntry, type Trade } from "../ledger/entries.ts";
import { postHoldings, postingOn } from "../ledger/fold.ts";
import type { Position } from "../ledger/lots.ts";
import { type Posting, positionOf, type Sale } from "../ledger/posting.ts";
import type { Currency } from "../money/currency.ts";
import { type Decimal, dec } from "../money/decimal.ts";
import { type Maybe, minus, plus, total } from "../money/unknown.ts";
import { type Day, dayNumber } from "../time.ts";
import { addPremium, exercisesIn } from "./exercises.ts";
import { type TaxSale, taxSalesOf } from "./tax-sale.ts";
import { moveLoss, type OpenLoss, type TaxLot, within } from "./wash-sales.ts";

/** One desk's entries, in effective order. */
export interface TaxAccount {
  name: string;
  entries: readonly BookEntry[];
  /** Whether its sales are reported. Its purchases wash a loss either way. */
  isTaxed: boolean;
  /** A loss that its purchases wash is never recovered. */
  isSheltered: boolean;
  /** Whether a loss on a symbol can be washed. One on a coin or on metal cannot. */
  isSecurity(symbol: string): boolean;
}

/** A loss, and the purchase that disallowed `amount` of it. */
export interface Wash {
  sold: TaxSale;
  amount: Decimal;
  boughtIn: TaxAccount;
  boughtOn: Day;
}

export interface Outcome {
  sales: TaxSale[];
  washes: Wash[];
}

export type TrialTrade = Pick<
  Trade,
  "symbol" | "side" | "quantity" | "amount" | "currency" | "rate" | "lots" | "picked"
> & { day: Day };

interface Folding {
  account: TaxAccount;
  posting: Posting;
  /** What the entry in hand realized. */
  realized: Sale[];
  /** The lots, by entry, whose purchase date was never given. */
  undated: Set<number>;
  /** The order behind each fill, since the fills of one order are one purchase. */
  orders: Map<number, string>;
  /** The options that a trade in their shares closed. They are posted with it, and are no sales of their own. */
  exercises: Map<BookEntry, BookEntry[]>;
}

/** One split, as two desks of a household may have dated it. */
const SAME_SPLIT_DAYS = 7;

const symbolOf = (entry: BookEntry): string => ("symbol" in entry && entry.symbol) || "";

/** Shares that are owed wash only a loss on shares that were owed. */
const sideOf = (symbol: string, quantity: string): string => (quantity.startsWith("-") ? `-${symbol}` : symbol);

/**
 * The books' own fold, over one desk or a household, with each washed loss moved into the lots that replaced it. Costs
 * in a holding's own currency stay as they were paid, so a sale takes the same shares here as in the books.
 */
export class TaxBooks implements Outcome {
  sales: TaxSale[] = [];
  washes: Wash[] = [];
  private readonly currency: Currency;
  private readonly foldings: Folding[];
  private losses = new Map<string, OpenLoss<TaxSale>[]>();
  private readonly splits = new Map<string, { by: Folding; day: Day }>();

  constructor(accounts: readonly TaxAccount[], currency: Currency, only?: ReadonlySet<string>) {
    this.currency = currency;
    this.foldings = accounts.map((account) => {
      const realized: Sale[] = [];
      const posting = postingOn(EMPTY_BOOKS, (sale) => realized.push(sale));
      const exercises = exercisesIn(account.entries, account.isSecurity);
      return { account, posting, realized, undated: new Set(), orders: new Map(), exercises };
    });
    const steps = this.foldings.flatMap((folding) => {
      const exercised = new Set([...folding.exercises.values()].flat());
      const wanted = only && new Set([...only, ...[...exercised].map(symbolOf)]);
      return folding.account.entries.flatMap((entry) =>
        symbolOf(entry) && (wanted?.has(symbolOf(entry)) ?? true) && !exercised.has(entry) ? { folding, entry } : [],
      );
    });
    if (accounts.length > 1)
      steps.sort(
        ({ entry: a }, { entry: b }) => Number(a.effectiveAt > b.effectiveAt) - Number(a.effectiveAt < b.effectiveAt),
      );
    for (const { folding, entry } of steps) this.post(folding, entry);
  }

  /** What an account holds, at its tax basis. */
  positionsOf(account: TaxAccount): Books["positions"] {
    return this.foldings.find((folding) => folding.account === account)?.posting.books.positions ?? {};
  }

  /** The losses that a purchase on `day` would still wash. */
  openLosses(day: Day): OpenLoss<TaxSale>[] {
    return [...this.losses.values()].flatMap((losses) => within(losses, day).filter(({ shares }) => !shares.isZero()));
  }

  /** What one more trade would realize and wash. It changes nothing. */
  trial(account: TaxAccount, terms: TrialTrade): Outcome {
    const stamp = { seq: Number.MAX_SAFE_INTEGER, recordedAt: "", effectiveAt: "", source: "owner" };
    const trade = { ...terms, ...stamp, type: "trade", price: "0", fee: "0" } as const;
    const { sales, washes, losses } = this;
    const held = this.foldings.map(({ posting }) => posting.books.positions[trade.symbol]);
    const copies = within(losses.get(trade.symbol) ?? [], dayOfEntry(trade)).map((loss) => ({
      ...loss,
      sold: { ...loss.sold },
    }));
    const outcome: Outcome = { sales: [], washes: [] };
    Object.assign(this, outcome, { losses: new Map([[trade.symbol, copies]]) });
    for (const { posting } of this.foldings) posting.copied.clear();
    for (const folding of this.foldings) if (folding.account === account) this.post(folding, trade);
    Object.assign(this, { sales, washes, losses });
    for (const [index, { posting }] of this.foldings.entries()) {
      const position = held[index];
      if (position) posting.books.positions[trade.symbol] = position;
      else delete posting.books.positions[trade.symbol];
    }
    return outcome;
  }

  private post(folding: Folding, entry: BookEntry): void {
    const { posting, account } = folding;
    const symbol = symbolOf(entry);
    const before = posting.books.positions[symbol]?.quantity;
    posting.day = dayOfEntry(entry);
    if (entry.type === "opening" && !entry.acquired) folding.undated.add(entry.seq);
    if (entry.type === "trade" && entry.orderId) folding.orders.set(entry.seq, entry.orderId);
    const options = folding.exercises.get(entry);
    for (const closing of options ?? []) postHoldings(posting, closing);
    const premium = options && total(folding.realized.splice(0).map(({ baseGain }) => baseGain));
    const isOptionUnknown = posting.faults.splice(0).length > 0;
    postHoldings(posting, entry);
    if (premium !== undefined && entry.type === "trade")
      addPremium(posting, entry, folding.realized[0], isOptionUnknown ? null : premium);
    const isOversold = posting.faults.splice(0).some(({ code }) => code === "OVERSELL");
    for (const sale of folding.realized.splice(0)) if (account.isTaxed) this.report(folding, sale);
    if (isOversold && account.isTaxed && entry.type === "trade") this.reportUnknown(folding, entry);
    if (entry.type === "trade" || entry.type === "opening" || entry.type === "reinvestment")
      this.washEarlier(folding, entry);
    else if (entry.type === "split" || entry.type === "stock-dividend") this.rescale(folding, symbol, before);
    else if (entry.type === "rename") {
      const losses = [...(this.losses.get(entry.into) ?? []), ...(this.losses.get(symbol) ?? [])];
      this.losses.set(
        entry.into,
        losses.sort((a, b) => dayNumber(a.day) - dayNumber(b.day)),
      );
      this.losses.delete(symbol);
    }
  }

  private report(folding: Folding, sale: Sale): void {
    const { account, posting, undated } = folding;
    const canWash = (sale.cause === "sale" || sale.cause === "cover") && account.isSecurity(sale.symbol);
    const rows = taxSalesOf(sale, account.name, this.currency, undated);
    if (sale.cause === "sale" && rows.some(({ sold, lot }) => sold.basis !== lot?.baseCost))
      keepRounding(
        posting,
        sale,
        minus(total(sale.lots.map(({ baseCost }) => baseCost)), total(rows.map(({ sold }) => sold.basis))),
      );
    for (const { sold, lot } of rows) {
      this.sales.push(sold);
      if (!lot || !canWash || !sold.gain?.startsWith("-")) continue;
      const loss = {
        sold,
        day: sale.day,
        shares: dec(sold.quantity),
        amount: dec(sold.gain).negated(),
        daysHeld: dayNumber(sale.day) - dayNumber(lot.since ?? lot.day),
      };
      this.washByHeld(folding, lot, loss);
      const side = sideOf(sale.symbol, lot.quantity);
      if (!loss.shares.isZero() && !this.losses.get(side)?.push(loss)) this.losses.set(side, [loss]);
    }
  }

  /** A broker reported a sale of more than the books held, so nothing tells its cost. */
  private reportUnknown({ account, posting }: Folding, trade: Trade & { seq: number }): void {
    const { seq, symbol, quantity, instrument = null, rate } = trade;
    const sale = { seq, symbol, instrument, rate, day: posting.day, cause: "sale", lots: [] } as const;
    const proceeds = minus(trade.amount, trade.fee) ?? "0";
    for (const { sold } of taxSalesOf({ ...sale, proceeds }, account.name, this.currency, new Set()))
      this.sales.push({ ...sold, quantity, basis: null, gain: null });
  }

  /** Shares bought in the 30 days before a loss and still held replace it, first bought first. Its own purchase's do not. */
  private washByHeld(seller: Folding, sold: TaxLot, loss: OpenLoss<TaxSale>): void {
    const { symbol } = loss.sold;
    const order = seller.orders.get(sold.seq);
    const isOwn = ({ seq }: TaxLot): boolean =>
      seq === sold.seq || (order !== undefined && seller.orders.get(seq) === order);
    const candidates = this.foldings.flatMap((folding) => {
      const position = positionOf(folding.posting, symbol);
      if (!position || position.quantity.startsWith("-") !== sold.quantity.startsWith("-")) return [];
      return within<TaxLot>(position.lots, loss.day)
        .filter((lot) => !lot.since && !folding.undated.has(lot.seq) && !(folding === seller && isOwn(lot)))
        .map((lot) => ({ folding, position, lot }));
    });
    for (const { folding, position, lot } of candidates.sort((a, b) => dayNumber(a.lot.day) - dayNumber(b.lot.day)))
      if (!loss.shares.isZero()) this.wash(loss, folding, position, lot);
  }

  /** New shares replace those sold at a loss in the 30 days before, first sold first. */
  private washEarlier(buyer: Folding, { symbol, seq }: { symbol: string; seq: number }): void {
    const position = buyer.posting.books.positions[symbol];
    const losses = position && this.losses.get(sideOf(symbol, position.quantity));
    if (!position || !losses || buyer.undated.has(seq)) return;
    const unused = (): TaxLot | undefined => position.lots.findLast((lot: TaxLot) => lot.seq === seq && !lot.since);
    const bought = unused();
    for (const loss of bought ? within(losses, bought.day) : []) {
      if (loss.shares.isZero()) continue;
      const lot = unused();
      if (!lot) return;
      this.wash(loss, buyer, position, lot);
    }
  }

  private wash(loss: OpenLoss<TaxSale>, { account }: Folding, position: Position, lot: TaxLot): void {
    const { sold } = loss;
    const amount = moveLoss(loss, position, lot);
    sold.disallowed = amount.plus(sold.disallowed).toString();
    sold.gain = plus(sold.gain, amount);
    this.washes.push({ sold, amount, boughtIn: account, boughtOn: lot.day });
  }

  /** Shares sold before a split are matched in the shares that came after it. */
  private rescale(by: Folding, symbol: string, before: string | undefined): void {
    const { day, books } = by.posting;
    const [after, last] = [books.positions[symbol]?.quantity, this.splits.get(symbol)];
    if (!before || !after || (last && last.by !== by && dayNumber(day) - dayNumber(last.day) <= SAME_SPLIT_DAYS))
      return;
    this.splits.set(symbol, { by, day });
    for (const loss of within(this.losses.get(sideOf(symbol, after)) ?? [], day))
      loss.shares = loss.shares.times(after).dividedBy(before).toDecimalPlaces(12);
  }
}

/** The part of a cent that a sale drops stays with the shares that are left, so the rows add up to what was paid. */
function keepRounding({ books }: Posting, { symbol, lots }: Sale, dropped: Maybe): void {
  const position = books.positions[symbol];
  const index = Math.max(0, position?.lots.findIndex(({ seq }) => seq === lots.at(-1)?.seq) ?? 0);
  const rest = position?.lots[index];
  if (!position || !rest || dropped === null) return;
  position.lots[index] = { ...rest, baseCost: plus(rest.baseCost, dropped) };
  position.baseCost = plus(position.baseCost, dropped);
}
