import type { BookEntry } from "../../domain/ledger/entries.ts";
import { effectiveEntries, OPENING_TIME } from "../../domain/ledger/entries.ts";
import type { Currency } from "../../domain/money/currency.ts";
import { type DecimalText, ZERO } from "../../domain/money/decimal.ts";
import { cashTotals, matchCancellations } from "../../domain/statement/cancellations.ts";
import { postponed } from "../../domain/statement/events.ts";
import { type Placed, type Placing, placeRows } from "../../domain/statement/place.ts";
import type { PastPrices } from "../../domain/statement/scene.ts";
import {
  type Dated,
  type Listed,
  POSITIONS,
  type Statement,
  type StatementRow,
} from "../../domain/statement/statement.ts";
import { shellWord } from "../../domain/text.ts";
import type { Day } from "../../domain/time.ts";
import { addDays } from "../../domain/time.ts";
import { phrase, type Text } from "../../domain/words/phrase.ts";
import { ownersToday, type When, whenOn } from "../books/dates.ts";
import type { Desk } from "../desk.ts";
import { nextSeq } from "../journal/journal.ts";
import {
  duplicateCautions,
  entryCautions,
  type Missing,
  missingBalances,
  otherSymbolCautions,
  priceCautions,
} from "./cautions.ts";
import { sortOutDuplicates } from "./duplicates.ts";
import { importsIn, undoing } from "./imports.ts";
import { rateDay } from "./past-prices.ts";
import { againstBooks, type Difference } from "./positions.ts";
import { correctedCaution } from "./undo.ts";

/** What an import does, or would do. */
export interface Preview {
  /** What `--undo` takes. Null unless something is booked. */
  id: string | null;
  added: number;
  duplicates: number;
  skipped: Listed[];
  /** Rows among the added that are not understood. Their cash is booked, as neither income nor money paid in. */
  cashOnly: Listed[];
  cashChange: Record<Currency, DecimalText>;
  from: Day | null;
  to: Day | null;
  missing: Missing[];
  /** Of a list of positions. */
  differences: Difference[];
  warnings: Text[];
}

/** A statement with all that the network and the owner's flags add to it. */
export interface Asked {
  file: string;
  statement: Statement;
  prices: PastPrices;
  parents: Record<string, string>;
  /** Whether the owner named its account. */
  isNamed: boolean;
  /** The import that it takes the place of. */
  undo?: string;
}

const OPENING_DAY = OPENING_TIME.slice(0, 10);

function cashChangeOf(rows: StatementRow[], { drafts, takenBack }: Placed): Preview["cashChange"] {
  const totals = cashTotals(takenBack, cashTotals(drafts), -1);
  // A currency that was only passed through is left out. One whose rows are all duplicates shows as 0.
  const paidIn = new Set(
    rows.map(({ facts: [fact], rateCurrency }) => {
      const isCash = fact && "amount" in fact && !(fact.type === "unexplained" && fact.amount === "0");
      return isCash && !rateCurrency ? fact.currency : "";
    }),
  );
  const shown = [...new Set([...paidIn, ...totals.keys()])].filter(
    (currency) => currency && (paidIn.has(currency) || !totals.get(currency)?.isZero()),
  );
  return Object.fromEntries(shown.sort().map((currency) => [currency, (totals.get(currency) ?? ZERO).toString()]));
}

/** Gives a row's facts their place in time, their ids and their rates. */
function stamping(desk: Desk, { statement, prices }: Asked, importId: string): Pick<Placing, "stamp" | "instantOf"> {
  const { currency: base, lots } = desk.settings;
  const [now, today] = [desk.clock.now(), ownersToday(desk)];
  const whens = new Map<Day, When>([[OPENING_DAY, { effectiveAt: OPENING_TIME }]]);
  const whenOf = (day: Day): When =>
    whens.get(day) ?? whens.set(day, whenOn(day, today, now)).get(day) ?? { effectiveAt: now };
  return {
    instantOf: (day) => whenOf(day).effectiveAt,
    stamp(fact, { identity, rateCurrency = base }, day) {
      const draft: Dated = Object.assign(
        fact,
        { source: statement.format, externalId: identity, importId },
        whenOf(day),
      );
      if ("rate" in draft && (draft.rate === null || rateCurrency !== base || draft.currency === base))
        draft.rate = prices.rate(draft.currency, rateDay(draft, day));
      if (draft.type === "trade" && draft.side === "sell") draft.lots ??= lots;
      if ((draft.type === "trade" || draft.type === "opening" || draft.type === "reinvestment") && statement.broker)
        draft.broker ??= statement.broker;
      return draft;
    },
  };
}

/** Takes out of `fresh` the rows of days that the books cannot have, and lists them. */
function outOfTime(fresh: Set<StatementRow>, today: Day): Listed[] {
  const rows = [...fresh].filter(({ day }) => day > today || day < OPENING_DAY);
  for (const row of rows) fresh.delete(row);
  return rows.map(({ line, day }) => ({
    line,
    reason:
      day > today ? phrase("import.future", { day, today }) : phrase("import.tooEarly", { day, earliest: OPENING_DAY }),
  }));
}

function byDay(rows: StatementRow[]): Map<Day, StatementRow[]> {
  const later = postponed(rows);
  const days = new Map<Day, StatementRow[]>();
  for (const row of rows) if (!later.has(row) && !days.get(row.day)?.push(row)) days.set(row.day, [row]);
  for (const [row, day] of later) days.get(day)?.push(row);
  return days;
}

const linesIn = (rows: StatementRow[]): number => rows.reduce((count, { absorbed = 0 }) => count + 1 + absorbed, 0);

/** What importing the statement would do. It reads no network, so it may run under the journal's lock. */
export async function previewImport(
  desk: Desk,
  asked: Asked,
): Promise<{ preview: Preview; drafts: Dated[]; otherSymbols: Text[] }> {
  const { file, prices, parents, undo } = asked;
  const [lines, seq, now] = [await desk.journal.entries(), nextSeq(await desk.journal.read()), desk.clock.now()];
  const redone = undo ? undoing(lines, undo) : undefined;
  const first: Dated[] = redone ? [{ ...redone.undone, effectiveAt: now }] : [];
  const entries = redone ? [...lines, { ...redone.undone, seq, recordedAt: now, effectiveAt: now }] : lines;
  const booked = effectiveEntries(entries);
  const {
    statement,
    differences = [],
    agreed = 0,
  } = asked.statement.format === POSITIONS
    ? againstBooks(asked.statement, booked, asked.isNamed)
    : { statement: asked.statement };
  const sorted = sortOutDuplicates(statement, entries, booked);
  const untimely = outOfTime(sorted.fresh, ownersToday(desk));
  const originals = matchCancellations(statement.rows, sorted.fresh, booked);
  const fresh = statement.rows.filter((row) => sorted.fresh.has(row));
  sorted.fresh.clear();
  const placed = placeRows(byDay(fresh), {
    ...stamping(desk, asked, String(seq)),
    booked,
    originals,
    superseded: sorted.superseded,
    firstSeq: seq + first.length,
    account: statement.broker,
    prices,
    parents,
  });

  const skipped = [...sorted.conflicts, ...untimely, ...placed.skipped];
  const refused = new Set(skipped.map(({ line }) => line));
  const added = fresh.filter((row) => !refused.has(row.line) && !placed.unchanged.has(row));
  const [firstDay, lastDay] = [statement.rows[0]?.day ?? "", statement.rows.at(-1)?.day ?? ""];
  const redo = (entry: BookEntry): string =>
    `${shellWord(file)} --undo ${importsIn(lines).find(({ entries }) => entries.includes(entry))?.id ?? "ID"}`;
  const isShorter =
    redone &&
    (redone.past.from < addDays(firstDay || now.slice(0, 10), -7) ||
      redone.past.to > addDays(lastDay || OPENING_DAY, 7));
  const inOrder = (listed: Listed[]): Listed[] => listed.sort((a, b) => a.line - b.line);
  const otherSymbols = otherSymbolCautions(placed.holdings);
  const preview: Preview = {
    id: placed.drafts.length > 0 ? String(seq) : null,
    added: linesIn(added),
    duplicates: agreed + linesIn(statement.rows) - linesIn(added) - skipped.length,
    skipped: inOrder([...statement.skipped, ...skipped]),
    cashOnly: inOrder(placed.cashOnly),
    cashChange: cashChangeOf(statement.rows, placed),
    from: added[0]?.day ?? null,
    to: added.at(-1)?.day ?? null,
    missing: fresh[0] ? missingBalances(desk, placed.holdings, fresh[0].day, statement.rows) : [],
    differences,
    warnings: [
      ...statement.warnings,
      ...(redone ? [phrase("import.inPlaceOf", { id: redone.past.id }), ...correctedCaution(redone.corrected)] : []),
      ...(isShorter
        ? [phrase("import.shorter", { id: redone.past.id, from: redone.past.from, to: redone.past.to })]
        : []),
      ...otherSymbols,
      ...placed.warnings,
      ...duplicateCautions(sorted, redo),
      ...priceCautions(added, prices, booked, placed),
      ...entryCautions(desk, placed, lastDay),
    ],
  };
  return { preview, drafts: first.length > 0 ? [...first, ...placed.drafts] : placed.drafts, otherSymbols };
}
