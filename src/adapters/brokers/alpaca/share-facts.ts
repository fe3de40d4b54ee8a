import { groupsOf } from "../../../domain/groups.ts";
import { type Books, heldQuantity } from "../../../domain/ledger/books.ts";
import type { BookFact } from "../../../domain/ledger/entries.ts";
import { splitQuantity } from "../../../domain/ledger/lots.ts";
import type { Ratio } from "../../../domain/market/splits.ts";
import { type Decimal, type DecimalText, dec, sum } from "../../../domain/money/decimal.ts";
import { DOLLARS } from "../../../domain/orders/balances.ts";
import type { Day } from "../../../domain/time.ts";
import { theirSymbol } from "../us-symbols.ts";
import type { EventRow } from "./activity-list.ts";

export type Cause = "split" | "spin-off" | "merger" | "rename" | "stock-dividend" | "fraction" | "transfer";

/** The split that a price source lists for about that day. */
export type ListedSplit = (symbol: string, day: Day) => Promise<Ratio | undefined>;

/** One action's rows, and the books just before it. */
interface Case {
  cause: Cause;
  rows: EventRow[];
  day: Day;
  cash: DecimalText;
  books: Books;
  listed: ListedSplit;
}

/** Null when the rows are not whole yet, or do not fit what was held. */
type Facts = BookFact[] | null;

const source = "broker";

/** In lowest terms, as the company announced it. */
function ratioOf(to: Decimal, from: Decimal): Ratio {
  const [top, bottom] = to.dividedBy(from).toFraction(1000);
  const isExact = top && bottom && splitQuantity(from, top, bottom) === to.toString();
  return isExact ? { to: top.toString(), from: bottom.toString() } : { to: to.toString(), from: from.toString() };
}

export const mentions = ({ description }: EventRow, symbol: string | null): boolean =>
  symbol !== null && (description ?? "").split(/[^\w.]+|\.(?!\w)/).includes(theirSymbol(symbol));

export const netBySymbol = (rows: EventRow[]): [string, Decimal][] =>
  groupsOf(rows, ({ symbol }) => symbol).map(([symbol, own]) => [symbol, sum(own.map(({ qty }) => qty ?? 0))]);

/** The one symbol whose shares left, or arrived, and how many. */
function moved(rows: EventRow[], sign: 1 | -1): { symbol: string; count: Decimal } | null {
  const [first, second] = netBySymbol(rows.filter(({ qty }) => Math.sign(Number(qty)) === sign));
  return first && !second ? { symbol: first[0], count: first[1].abs() } : null;
}

const withCash = ({ cash, rows }: Case, facts: BookFact[]): BookFact[] =>
  cash === "0"
    ? facts
    : [...facts, { type: "unexplained", text: rows[0]?.activity_type ?? "", amount: cash, ...DOLLARS }];

/** The old count is removed and the new one added, under a new ticker if it has one. */
async function split(given: Case): Promise<Facts> {
  const { rows, books, day, cash } = given;
  const [old, now] = [moved(rows, -1), moved(rows, 1)];
  if (!old || !now || !heldQuantity(books, old.symbol).equals(old.count)) return null;
  const renamed: BookFact[] =
    old.symbol === now.symbol ? [] : [{ type: "rename", symbol: old.symbol, into: now.symbol, source }];
  // Where a fraction was paid out, the counts give a wrong ratio, and the stop would move by it.
  const ratio = now.count.isInteger() ? await given.listed(now.symbol, day) : undefined;
  const fraction = ratio && dec(splitQuantity(old.count, ratio.to, ratio.from)).minus(now.count);
  const about = { symbol: now.symbol, source };
  if (ratio && fraction?.greaterThan(0) && fraction.lessThan(1))
    return [
      ...renamed,
      { type: "split", to: ratio.to, from: ratio.from, ...about },
      { type: "cash-in-lieu", quantity: fraction.toString(), amount: cash, ...about, ...DOLLARS },
    ];
  return withCash(given, [...renamed, { type: "split", ...ratioOf(now.count, old.count), ...about }]);
}

/** Alpaca may take the parent out and put it back at its lower cost, which shows how the cost divides. */
function spinOff(given: Case): Facts {
  const { rows, books } = given;
  const changed = netBySymbol(rows).filter(([, net]) => !net.isZero());
  const [[into, count] = [], other] = changed;
  if (!into || !count) return withCash(given, []);
  const [symbol, second] = Object.keys(books.positions).filter(
    (held) => held !== into && rows.some((row) => row.symbol === held || mentions(row, held)),
  );
  if (other || count.isNegative() || !symbol || second || !heldQuantity(books, symbol).greaterThan(0)) return null;
  const costOf = (name: string, sign: number): Decimal =>
    sum(
      rows.flatMap(({ symbol, qty, price }) =>
        symbol === name && Math.sign(Number(qty)) === sign
          ? dec(qty ?? 0)
              .times(price ?? 0)
              .abs()
          : [],
      ),
    );
  const [part, kept] = [costOf(into, 1), costOf(symbol, 1)];
  const costShare =
    part.isZero() || kept.isZero() ? null : part.dividedBy(part.plus(kept)).toDecimalPlaces(10).toString();
  return withCash(given, [
    { type: "spin-off", symbol, into, ...ratioOf(count, heldQuantity(books, symbol)), costShare, source },
  ]);
}

/** Up to three rows: the old shares, the new ones, and the cash. */
function merger({ rows, books, cash }: Case): Facts {
  const [old, now] = [moved(rows, -1), moved(rows, 1)];
  const kinds = rows.map(({ activity_sub_type }) => activity_sub_type);
  const lacksShares =
    !now && (rows.some(({ qty }) => Number(qty) > 0) || kinds.includes("SMA") || kinds.includes("SCMA"));
  const lacksCash = cash === "0" && (kinds.includes("SCMA") || (!now && !kinds.includes("WRM")));
  if (!old || lacksShares || lacksCash || dec(cash).isNegative() || heldQuantity(books, old.symbol).lessThan(old.count))
    return null;
  return [
    {
      type: "merger",
      symbol: old.symbol,
      quantity: old.count.toString(),
      into: now?.symbol,
      received: now?.count.toString() ?? "0",
      amount: cash,
      costShare: now ? (cash === "0" ? "1" : null) : "0",
      ...DOLLARS,
    },
  ];
}

function rename(given: Case): Facts {
  const [old, now] = [moved(given.rows, -1), moved(given.rows, 1)];
  if (!old || !now || !old.count.equals(now.count)) return null;
  // Only its CUSIP changed.
  if (old.symbol === now.symbol) return withCash(given, []);
  if (!heldQuantity(given.books, old.symbol).equals(old.count)) return null;
  return withCash(given, [{ type: "rename", symbol: old.symbol, into: now.symbol, source }]);
}

function stockDividend({ rows, books }: Case): Facts {
  const added = moved(rows, 1);
  if (!added || !heldQuantity(books, added.symbol).greaterThan(0)) return null;
  return [{ type: "stock-dividend", symbol: added.symbol, quantity: added.count.toString(), source }];
}

/** The fraction may have gone already, with the action that left it. */
function fraction({ rows, books, cash }: Case): Facts {
  const symbol = rows[0]?.symbol ?? "";
  const count = moved(rows, -1)?.count;
  const isHeld = count && heldQuantity(books, symbol).modulo(1).minus(count).abs().lessThan("0.000001");
  const quantity = isHeld ? heldQuantity(books, symbol).modulo(1).toString() : "0";
  return [{ type: "cash-in-lieu", symbol, quantity, amount: cash, ...DOLLARS }];
}

/** Shares that arrive with no cost on their row are left for the comparison with Alpaca's positions, which has one. */
function transfer(given: Case): Facts {
  const { rows, books } = given;
  const [gone, come, price] = [moved(rows, -1), moved(rows, 1), rows[0]?.price];
  if (gone && heldQuantity(books, gone.symbol).lessThan(gone.count)) return null;
  if (gone) return withCash(given, [{ type: "removal", symbol: gone.symbol, quantity: gone.count.toString(), source }]);
  if (!come || !price || price === "0") return withCash(given, []);
  return withCash(given, [
    { type: "opening", symbol: come.symbol, quantity: come.count.toString(), price, ...DOLLARS },
  ]);
}

const READERS: Record<Cause, (given: Case) => Facts | Promise<Facts>> = {
  split,
  "spin-off": spinOff,
  merger,
  rename,
  "stock-dividend": stockDividend,
  fraction,
  transfer,
};

export const factsOf = async (given: Case): Promise<Facts> => READERS[given.cause](given);
