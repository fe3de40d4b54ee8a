import { figuresOf } from "../desk/import/row-ids.ts";
import { groupsOf } from "../domain/groups.ts";
import { EMPTY_BOOKS } from "../domain/ledger/books.ts";
import { type BookEntry, type BookEntryOf, dayOfEntry } from "../domain/ledger/entries.ts";
import { foldBooks } from "../domain/ledger/fold.ts";
import { sum } from "../domain/money/decimal.ts";
import { Holdings } from "../domain/statement/holdings.ts";
import { daysApart } from "../domain/statement/scene.ts";
import { isImported } from "../domain/statement/statement.ts";
import { TRANSFER_DAYS } from "../domain/statement/transfers.ts";
import { shellWord } from "../domain/text.ts";

/** Entries that an import of format 1 made of a row which it read wrongly. */
export interface Misreading {
  kind:
    | "income"
    | "spinOff"
    | "merger"
    | "transfer"
    | "cancelled"
    | "capital"
    | "cashFund"
    | "doubled"
    | "currency"
    | "noCurrency"
    | "price"
    | "payout";
  entries: BookEntry[];
  /** What mends it, as words after the program's name. Empty where only the file can. */
  commands: string[];
}

/** The entries of such imports that still count, and all that count, each in effective order. */
type Finder = (old: BookEntry[], all: BookEntry[]) => Misreading[];

const CANCELLED_WITHIN_DAYS = 14;

const replacing = (entries: BookEntry[]): string => `--replaces ${entries.map(({ seq }) => seq).join(",")}`;

const isBrokers = ({ source }: BookEntry): boolean => !/^(plain|ghostfolio|wealthfolio|openinvest)/.test(source);

/** Options, bonds, funds with no ticker, short sales, cash in lieu and unknown rows were all booked as other income. */
const asIncome: Finder = (old) =>
  old
    .filter(
      (entry) => entry.type === "income" && entry.kind === "other" && entry.amount !== "0" && entry.source !== "plain",
    )
    .filter(
      ({ note = "" }) =>
        !/rebate|cashback|bonus|promo|refund|waive|reward|\bfee\b|\bmatch|^fx trans|forex trade/i.test(note),
    )
    .map((entry) => ({ kind: "income", entries: [entry], commands: [] }));

/** A spin-off opened at no cost, and so counted as money paid in. Its parent is plain only where there is one holding. */
const spinOffs: Finder = (old, all) =>
  old.flatMap((entry): Misreading | [] => {
    if (entry.type !== "opening" || entry.price !== "0" || entry.acquired || !isBrokers(entry)) return [];
    const holdings = new Holdings("never");
    for (const before of all.slice(0, all.indexOf(entry))) holdings.post(before);
    const [parent, other] = holdings.symbols().filter((symbol) => symbol !== entry.symbol);
    const command = `record spin-off ${shellWord(parent ?? "")} ${shellWord(entry.symbol)} ${entry.quantity} ${replacing([entry])}`;
    return { kind: "spinOff", entries: [entry], commands: parent && !other ? [command] : [] };
  });

/** A merger or a new ticker was a removal and, under the same id, an opening for each lot. */
const mergers: Finder = (old) =>
  old.flatMap((entry): Misreading | [] => {
    if (entry.type !== "removal") return [];
    const lots = old.filter(
      (lot): lot is BookEntryOf<"opening"> => lot.type === "opening" && lot.externalId === entry.externalId,
    );
    if (!lots[0]) return [];
    const terms = `${shellWord(lots[0].symbol)} ${sum(lots.map(({ quantity }) => quantity))} --quantity ${entry.quantity}`;
    const entries = [entry, ...lots];
    return {
      kind: "merger",
      entries,
      commands: [`record merger ${shellWord(entry.symbol)} ${terms} ${replacing(entries)}`],
    };
  });

const transfers: Finder = (old) =>
  old.flatMap((entry): Misreading | [] => {
    if (entry.type !== "removal" || entry.source === "plain") return [];
    const arrival = old.find(
      (other): other is BookEntryOf<"opening"> =>
        other.type === "opening" &&
        !other.acquired &&
        other.symbol === entry.symbol &&
        other.quantity === entry.quantity &&
        daysApart(dayOfEntry(other), dayOfEntry(entry)) <= TRANSFER_DAYS,
    );
    if (!arrival) return [];
    const entries = [entry, arrival];
    const terms = `${shellWord(arrival.broker ?? arrival.source)} --quantity ${entry.quantity}`;
    return {
      kind: "transfer",
      entries,
      commands: [`record transfer ${shellWord(entry.symbol)} ${terms} ${replacing(entries)}`],
    };
  });

/** Reversals, in an order in which the books take each. None if there is no such order. */
function reversals(entries: BookEntry[], all: BookEntry[]): string[] {
  const faults = (gone: BookEntry[]): number =>
    foldBooks(
      EMPTY_BOOKS,
      all.filter((entry) => !gone.includes(entry)),
    ).faults.length;
  const usual = faults([]);
  const order = [entries.toReversed(), entries].find((each) =>
    each.every((_, at) => faults(each.slice(0, at + 1)) <= usual),
  );
  return order?.map(({ seq }) => `record reversal ${seq}`) ?? [];
}

/** A cancellation was booked as the opposite trade, for the same shares and the very same amount. */
const cancellations: Finder = (old, all) => {
  const open = new Map<string, BookEntryOf<"trade">>();
  return old.flatMap((entry): Misreading | [] => {
    if (entry.type !== "trade" || !isBrokers(entry) || entry.price === "1") return [];
    const key = `${entry.source} ${entry.symbol} ${entry.quantity} ${entry.amount}`;
    const original = open.get(key);
    open.set(key, entry);
    if (
      !original ||
      original.side === entry.side ||
      daysApart(dayOfEntry(original), dayOfEntry(entry)) > CANCELLED_WITHIN_DAYS
    )
      return [];
    open.delete(key);
    const entries = [original, entry];
    return {
      kind: "cancelled",
      entries,
      commands: original.fee === "0" && entry.fee === "0" ? reversals(entries, all) : [],
    };
  });
};

/** Only where the broker's own description, which the entry keeps, says what it was. */
const returnsOfCapital: Finder = (old) =>
  old.flatMap((entry): Misreading | [] => {
    const isCapital = entry.type === "income" && entry.kind === "dividend" && /return of cap/i.test(entry.note ?? "");
    if (!isCapital || !entry.symbol || !(Number(entry.amount) > 0)) return [];
    const command = `record return-of-capital ${shellWord(entry.symbol)} ${entry.amount} --currency ${entry.currency} ${replacing([entry])}`;
    return { kind: "capital", entries: [entry], commands: entry.withholding === "0" ? [command] : [] };
  });

const cashFunds: Finder = (old) =>
  old
    .filter((entry) => "quantity" in entry && entry.source === "vanguard" && entry.symbol === "VMFXX")
    .map((entry) => ({ kind: "cashFund", entries: [entry], commands: [] }));

/** A trade that was typed on an Asian morning was dated the day before, and so was not known again in its statement. */
const doubles: Finder = (old, all) => {
  const isTyped = (entry: BookEntry): boolean => entry.type === "trade" && !isImported(entry);
  const typed = new Map(groupsOf(all.filter(isTyped), figuresOf));
  const trades = typed.size > 0 ? old.filter(({ type }) => type === "trade") : [];
  return trades.flatMap((entry): Misreading | [] => {
    const alike = typed.get(figuresOf(entry)) ?? [];
    const at = alike.findIndex((own) => daysApart(dayOfEntry(own), dayOfEntry(entry)) === 1);
    if (at < 0) return [];
    return { kind: "doubled", entries: [entry, ...alike.splice(at, 1)], commands: reversals([entry], all) };
  });
};

export const misreadingsIn: Finder = (old, all) =>
  [asIncome, spinOffs, mergers, transfers, cancellations, returnsOfCapital, cashFunds, doubles].flatMap((find) =>
    find(old, all),
  );
