import { badInput, causeOf, DeskError } from "../../domain/errors.ts";
import { aFew } from "../../domain/ledger/cautions.ts";
import { asOfInstant } from "../../domain/market/calendar.ts";
import { listingOf, US_LISTING } from "../../domain/market/listing.ts";
import { type Currency, majorUnit, toCents } from "../../domain/money/currency.ts";
import { dec } from "../../domain/money/decimal.ts";
import type { StatedFact, Statement, StatementRow } from "../../domain/statement/statement.ts";
import { phrase } from "../../domain/words/phrase.ts";
import { checkCurrency } from "../books/book.ts";
import type { Desk } from "../desk.ts";
import { rateToBase } from "../market/marks.ts";
import { pairSymbols } from "../market/rates.ts";
import { closeNear, type Histories } from "./past-prices.ts";

/** As logarithms: by how much one currency must fit a price better than the other. A cost may be years old. */
const MARGINS = { trade: 0.04, opening: 1 };

type Priced = Extract<StatedFact, { type: "trade" | "opening" }>;

/** The currency that a symbol trades in, unless its price is plainly in the desk's. Null where nothing tells. */
async function currencyOf(
  desk: Desk,
  histories: Histories,
  { day }: StatementRow,
  fact: Priced,
): Promise<Currency | null> {
  const { currency: base, assets } = desk.settings;
  const { symbol, type } = fact;
  const known = assets[symbol]?.currency ?? (await desk.journal.read()).books.positions[symbol]?.currency;
  if (known || fact.instrument) return known ?? base;
  const history = histories.get(symbol);
  if (!history || history instanceof DeskError) {
    const listing = listingOf(symbol);
    if (listing && (listing !== US_LISTING || base === "USD")) return majorUnit(listing.unit).currency;
    // A bare name may be a US share, or something of the owner's own that no feed knows.
    return history?.code === "UNKNOWN_SYMBOL" ? base : null;
  }
  if (history.currency === base) return base;
  const gap = Math.log(Number(fact.price) / closeNear(history, fact.type === "opening" ? (fact.acquired ?? day) : day));
  const rate = Number((await rateToBase(desk, history.currency, asOfInstant(day))) ?? Number.NaN);
  const lead = Math.abs(gap) - Math.abs(gap - Math.log(rate));
  if (lead > MARGINS[type]) return base;
  return type === "trade" && Math.abs(lead) <= MARGINS.trade ? null : history.currency;
}

function restate(fact: StatedFact, currency: Currency): void {
  if (!("currency" in fact) || fact.currency === currency) return;
  // An amount that followed from the price was rounded to the other currency's smallest coin.
  const worth = fact.type === "trade" && dec(fact.price).times(fact.quantity);
  if (worth && toCents(worth, fact.currency).equals(fact.amount)) fact.amount = toCents(worth, currency).toString();
  fact.currency = currency;
}

/** A row that names no currency is in that of its symbol, as a typed trade is. Cash alone stays in the desk's. */
export async function settleCurrencies(
  desk: Desk,
  file: string,
  statement: Statement,
  histories: Histories,
): Promise<void> {
  const { currency: base } = desk.settings;
  const rows = statement.rows.filter(({ currencyAssumed }) => currencyAssumed);
  const currencies = new Map<string, Currency>();
  for (const row of rows) {
    const fact = row.facts.find((each): each is Priced => each.type === "trade" || each.type === "opening");
    if (!fact || currencies.has(fact.symbol)) continue;
    const currency = await currencyOf(desk, histories, row, fact);
    if (!currency)
      throw badInput(
        "CURRENCY_NEEDED",
        phrase("import.currencyNeeded", { file, line: row.line, symbol: fact.symbol, base }),
      );
    currencies.set(fact.symbol, currency);
  }
  const { positions } = (await desk.journal.read()).books;
  const foreign = new Set<string>();
  for (const { facts } of rows) {
    const [symbol = ""] = facts.flatMap((fact) => ("symbol" in fact && fact.symbol) || []);
    const currency = currencies.get(symbol) ?? positions[symbol]?.currency ?? base;
    if (currency === base) continue;
    foreign.add(`${symbol} (${currency})`);
    for (const fact of facts) restate(fact, currency);
  }
  if (foreign.size > 0) statement.warnings.push(phrase("import.currencyTaken", { symbols: aFew([...foreign]), base }));
}

/** A code that no currency has is a slip, unless the books or the file have a rate for it, as for a coin. */
export async function checkCurrencies(desk: Desk, file: string, { rows }: Statement): Promise<void> {
  const lines = new Map<Currency, number>();
  const priced: string[] = [];
  for (const { line, facts } of rows) {
    for (const fact of facts) {
      if (fact.type === "price") priced.push(fact.symbol);
      if ("currency" in fact && !lines.has(fact.currency)) lines.set(fact.currency, line);
      if ("toCurrency" in fact && !lines.has(fact.toCurrency)) lines.set(fact.toCurrency, line);
    }
  }
  for (const [code, line] of lines) {
    if (pairSymbols(code, desk.settings.currency).some(({ symbol }) => priced.includes(symbol))) continue;
    await checkCurrency(desk, code).catch((error: unknown) => {
      throw badInput("UNKNOWN_CURRENCY", phrase("market.atLine", { file, line, problem: causeOf(error) }));
    });
  }
}
