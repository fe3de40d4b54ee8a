import type { BookEntry, BookFact } from "../../domain/ledger/entries.ts";
import { dec } from "../../domain/money/decimal.ts";
import { eventsByDay } from "../../domain/statement/events.ts";
import { isDeskId, OWN_ID, ROW_ID, type StatedFact, type StatementRow } from "../../domain/statement/statement.ts";
import { sha256 } from "../journal/chain.ts";

const digest = (text: string): string => sha256(text).slice(0, 20);

/** An entry's id in an export: the one it was imported under, or else one made from its place in this journal. */
export const exportId = (deskId: string, { externalId = "", seq }: BookEntry): string =>
  isDeskId(externalId) ? externalId : OWN_ID + digest(`${deskId} ${seq}`);

/** What an entry is, without its day, notes, rates and labels. Stored ids are made from these, so they never change. */
export function figuresOf(fact: StatedFact | BookFact): string {
  switch (fact.type) {
    case "trade":
      return `${fact.side} ${fact.symbol} ${fact.quantity} ${dec(fact.price).toFixed(2)} ${fact.currency}`;
    case "opening":
    case "removal":
    case "merger":
    case "reinvestment":
    case "stock-dividend":
    case "transfer":
      return `${fact.type} ${fact.symbol} ${fact.quantity}`;
    case "split":
    case "spin-off":
    case "rename":
      return `${fact.type} ${fact.symbol}`;
    case "price":
      return `price ${fact.symbol} ${fact.price}`;
    case "income":
      return `${fact.kind} ${fact.symbol} ${fact.amount === "0" ? `tax ${fact.withholding}` : fact.amount} ${fact.currency}`;
    case "unexplained":
    case "cash-in-lieu":
      return `other ${fact.symbol} ${fact.amount} ${fact.currency}`;
    case "return-of-capital":
      return `capital ${fact.symbol} ${fact.amount} ${fact.currency}`;
    case "reversal":
    case "import-undone":
      return "";
    default:
      return `${fact.type} ${fact.amount} ${fact.currency}`;
  }
}

const mainFact = (facts: StatedFact[]): StatedFact | undefined =>
  facts.find(({ type }) => type === "trade") ?? facts[0];

export function rowFigures({ move, facts, cancels }: StatementRow): string {
  if (move && move.cause !== "payout" && move.cause !== "fraction") {
    const { symbol, cause, quantity } = move;
    if (cause === "split") return `split ${symbol}`;
    return `${quantity.startsWith("-") ? "removal" : "opening"} ${symbol} ${quantity.replace("-", "")}`;
  }
  // Whether a sign alone marks a cancellation depends on the other rows, and an id must not.
  const main = mainFact(cancels?.otherwise ?? facts);
  return `${cancels && !cancels.otherwise ? "cancel " : ""}${main ? figuresOf(main) : ""}`;
}

function keyOf(row: StatementRow): string {
  const { identity, day, unique, move, facts } = row;
  const trade = unique === "correction" && mainFact(facts);
  if (trade && trade.type === "trade") return `${identity} ${day} ${trade.side} ${trade.symbol}`;
  if (unique) return identity;
  const isCounted = move && move.cause !== "spin-off" && move.cause !== "fraction";
  return `${identity} ${day} ${day} ${rowFigures(row)} ${isCounted ? move.quantity : ""}`;
}

/**
 * Turns each row's identity into its id. Rows that are alike are numbered, so two identical fees stay two, and any
 * export that covers their day gives them the same two ids.
 */
export function identify(rows: StatementRow[], source: string): void {
  const seen = new Map<string, number>();
  let [day, followsCancel] = ["", false];
  for (const row of rows) {
    if (isDeskId(row.identity)) continue;
    if (row.day !== day) {
      seen.clear();
      [day, followsCancel] = [row.day, false];
    }
    const key = keyOf(row);
    const count = (seen.get(key) ?? 0) + 1;
    seen.set(key, count);
    row.identity = ROW_ID + digest(`${source} ${key} ${count}`);
    if (followsCancel) row.rebookedAs = ROW_ID + digest(`${source} ${key} ${count + 1}`);
    followsCancel ||= row.cancels !== undefined;
  }
  // The rows of one event make its entries together, so they share an id.
  for (const event of eventsByDay(rows)) {
    const [id = ""] = event.map((row) => row.identity).sort();
    for (const row of event) row.identity = id;
  }
}
