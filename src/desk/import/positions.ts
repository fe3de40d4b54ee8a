import { aFew } from "../../domain/ledger/cautions.ts";
import { type BookEntry, dayOfEntry } from "../../domain/ledger/entries.ts";
import { type Decimal, type DecimalText, ZERO } from "../../domain/money/decimal.ts";
import { cashTotals } from "../../domain/statement/cancellations.ts";
import { Holdings, sharesMoved } from "../../domain/statement/holdings.ts";
import { isImported, type Statement, type StatementRow } from "../../domain/statement/statement.ts";
import { phrase } from "../../domain/words/phrase.ts";

/** Where a broker's list and the books disagree. */
export interface Difference {
  kind: "cash" | "shares";
  subject: string;
  books: DecimalText;
  broker: DecimalText;
}

/** Brokers print quantities to three or four places, and cash to the cent. */
const ROUNDING = { shares: "0.0005", cash: "0.005" };

function compare(kind: Difference["kind"], listed: Map<string, Decimal>, booked: [string, Decimal][]): Difference[] {
  const ours = new Map(booked);
  return [...new Set([...listed.keys(), ...ours.keys()])].sort().flatMap((subject) => {
    const [books, broker] = [ours.get(subject) ?? ZERO, listed.get(subject) ?? ZERO];
    return books.minus(broker).abs().greaterThan(ROUNDING[kind])
      ? { kind, subject, books: books.toString(), broker: broker.toString() }
      : [];
  });
}

const symbolIn = ({ facts: [fact] }: StatementRow): string | undefined =>
  fact && "symbol" in fact ? fact.symbol : undefined;

const subjectOf = (row: StatementRow): string =>
  symbolIn(row) ?? row.facts.flatMap((fact) => ("currency" in fact ? fact.currency : []))[0] ?? "";

/**
 * A list of positions opens the holdings of a new desk, or of an account that `isNamed` and is new. Against any other
 * books it only shows the differences, and brings the prices of what has no ticker. `agreed` counts the other rows.
 */
export function againstBooks(
  list: Statement,
  booked: BookEntry[],
  isNamed: boolean,
): { statement: Statement; differences: Difference[]; agreed: number } {
  const { broker, rows } = list;
  const day = rows.at(-1)?.day ?? "";
  const holdings = new Holdings("never");
  for (const entry of booked) if (dayOfEntry(entry) <= day) holdings.post(entry);
  const accounts = new Set(booked.flatMap((entry) => (isImported(entry) && "broker" in entry && entry.broker) || []));
  const isNewAccount = isNamed && !booked.some((entry) => "broker" in entry && entry.broker === broker);
  const opens = isNewAccount || !booked.some((entry) => "quantity" in entry);
  const listedCash = cashTotals(rows.flatMap(({ facts }) => facts));
  const bookedCash = [...holdings.cash].filter(([, cash]) => !cash.isZero());
  const isCashKnown = !isNewAccount && accounts.size < 2 && listedCash.size > 0 && (!opens || bookedCash.length > 0);
  const listed = new Map<string, Decimal>();
  for (const fact of rows.flatMap(({ facts }) => facts))
    if (fact.type === "opening") listed.set(fact.symbol, sharesMoved(fact).plus(listed.get(fact.symbol) ?? 0));
  const unread = new Set(rows.filter(({ doubt }) => doubt).map(symbolIn));
  const held = holdings
    .symbols()
    .filter((symbol) => !unread.has(symbol))
    .map((symbol): [string, Decimal] => [
      symbol,
      broker && accounts.has(broker) ? holdings.quantityOnlyAt(broker, symbol) : holdings.quantity(symbol),
    ]);
  const differences = [
    ...(opens ? [] : compare("shares", listed, held)),
    ...(isCashKnown ? compare("cash", listedCash, bookedCash) : []),
  ];

  const differing = new Set(differences.map(({ subject }) => subject));
  const statement: Statement = { ...list, rows: [], skipped: [...list.skipped], warnings: [...list.warnings] };
  let agreed = 0;
  for (const row of rows) {
    const prices = row.facts.filter((fact) => fact.type === "price" && holdings.of(fact.symbol));
    if (opens && (symbolIn(row) || row.doubt || !isCashKnown)) statement.rows.push(row);
    else if (prices.length > 0) statement.rows.push({ ...row, facts: prices, trait: undefined });
    else if (row.doubt || differing.has(subjectOf(row)))
      statement.skipped.push({ line: row.line, reason: row.doubt ?? phrase("import.differs") });
    else agreed++;
  }
  const atMarket = statement.rows.flatMap((row) => (row.trait === "atMarket" && symbolIn(row)) || []);
  const isUndated = statement.rows.some(({ facts: [fact] }) => fact?.type === "opening" && !fact.acquired);
  const warnings = [
    isUndated && phrase("import.listUndated", { day }),
    atMarket.length > 0 && phrase("import.listAtMarket", { symbols: aFew([...new Set(atMarket)]) }),
    opens && listedCash.size === 0 && phrase("import.listNoCash"),
    !opens && listedCash.size > 0 && !isCashKnown && phrase("import.cashOfAll"),
    !opens && differences.length > 0 && !isNamed && phrase("import.listOfAnother"),
  ];
  statement.warnings.push(...warnings.filter((warning) => warning !== false));
  return { statement, differences, agreed };
}
