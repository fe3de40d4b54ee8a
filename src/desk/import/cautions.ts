import { aFew } from "../../domain/ledger/cautions.ts";
import { describeBooked } from "../../domain/ledger/describe.ts";
import type { BookEntry, Instrument } from "../../domain/ledger/entries.ts";
import { listingOf } from "../../domain/market/listing.ts";
import { type Currency, majorUnit, placesOf } from "../../domain/money/currency.ts";
import { Decimal, type DecimalText, priceOf } from "../../domain/money/decimal.ts";
import { formatPrice } from "../../domain/money/format.ts";
import type { Holdings } from "../../domain/statement/holdings.ts";
import type { Placed } from "../../domain/statement/place.ts";
import type { PastPrices } from "../../domain/statement/scene.ts";
import { expiryOf, isNumbered } from "../../domain/statement/securities.ts";
import type { StatementRow } from "../../domain/statement/statement.ts";
import { shellWord } from "../../domain/text.ts";
import { addDays, type Day } from "../../domain/time.ts";
import { commandLine, PLAIN_ENGLISH, phrase, type Text } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";
import type { Sorted } from "./duplicates.ts";
import { oddPriceWatch } from "./odd-prices.ts";

/** An opening balance that the statement takes for granted. `atLeast` is null where it does not tell how much. */
export interface Missing {
  kind: "cash" | "shares";
  subject: string;
  atLeast: DecimalText | null;
  /** The command that gives it, whole, and as what follows the program's name. */
  command: string;
  words: string;
}

export function missingBalances(
  { settings, flags: where }: Desk,
  { missingCash, missingShares }: Holdings,
  firstDay: Day,
  rows: StatementRow[],
): Missing[] {
  const date = `--date ${addDays(firstDay, -1)}`;
  const base = settings.currency;
  const given = (...parts: (string | false | undefined)[]): Pick<Missing, "command" | "words"> => {
    const words = parts.filter(Boolean).join(" ");
    return { command: commandLine(words, { ...PLAIN_ENGLISH, flags: where }), words };
  };
  const cash = [...missingCash].map(([subject, short]): Missing => {
    const atLeast = short.toDecimalPlaces(placesOf(subject), Decimal.ROUND_UP).toString();
    return { kind: "cash", subject, atLeast, ...given("deposit", atLeast, subject, date) };
  });
  const described = new Map<string, { currency: Currency; instrument?: Instrument }>();
  for (const { facts, move } of missingShares.size > 0 ? rows : []) {
    for (const item of [move, ...facts])
      if (item && "quantity" in item && "currency" in item) described.set(item.symbol, item);
  }
  const shares = [...missingShares].map(([subject, quantity]): Missing => {
    const atLeast = quantity?.abs().toString() ?? null;
    const { currency = base, instrument } = described.get(subject) ?? {};
    const isUsual = currency === base && (listingOf(subject)?.unit ?? base) === base;
    const flags = [
      !isUsual && `--currency ${currency}`,
      instrument && `--kind ${instrument.kind} --multiplier ${instrument.multiplier}`,
      quantity?.isNegative() && "--short",
    ];
    return {
      kind: "shares",
      subject,
      atLeast,
      ...given("record opening", shellWord(subject), atLeast ?? "QUANTITY", "COST", date, ...flags),
    };
  });
  return [...cash, ...shares];
}

/** Shares that seem to be missing may be held under another symbol. The first of each sort stands for the rest. */
export function otherSymbolCautions(holdings: Holdings): Text[] {
  if (holdings.symbols().length === 0) return [];
  const missing = [...holdings.missingShares.keys()].filter((symbol) => !expiryOf(symbol));
  const hasNoTicker = (symbol: string): boolean => isNumbered(symbol) || isMadeFromName(symbol);
  const [unlisted, listed] = [missing.find(hasNoTicker), missing.find((symbol) => !hasNoTicker(symbol))];
  return [
    ...(unlisted ? [phrase("import.orByNumber", { symbol: unlisted, word: shellWord(unlisted) })] : []),
    ...(listed ? [phrase("import.orRenamed", { symbol: listed, word: shellWord(listed) })] : []),
  ];
}

/** What `symbolForName` gives ends with its check. */
const isMadeFromName = (symbol: string): boolean => /-[A-Z\d]{4}$/.test(symbol);

const about = (lines: number[]): { count: number; lines: Text[] } => ({
  count: lines.length,
  lines: aFew(lines.map(String)),
});

/** What the owner should know of the rows that were taken for duplicates, or were not. */
export function duplicateCautions(
  { recorded, dayApart, redated, covered, otherwise, alike, oddOverlap }: Sorted,
  redo: (entry: BookEntry) => string,
): Text[] {
  const [old] = otherwise;
  return [
    recorded.length > 0 && phrase("import.recorded", about(recorded)),
    dayApart.length > 0 && phrase("import.dayApart", about(dayApart)),
    redated.length > 0 && phrase("import.redated", about(redated)),
    ...covered.map(({ line, entry }) =>
      phrase("import.covered", { line, seq: entry.seq, what: describeBooked(entry) }),
    ),
    old !== undefined &&
      phrase("import.readOtherwise", { ...about(otherwise.map(({ line }) => line)), redo: redo(old.entry) }),
    alike.length > 0 && phrase("import.alike", about(alike)),
    oddOverlap && phrase("import.oddOverlap"),
  ].filter((warning) => warning !== false);
}

/** One warning for each symbol that was traded far from the market's price. */
export function priceCautions(
  rows: Iterable<StatementRow>,
  prices: PastPrices,
  booked: BookEntry[],
  { drafts }: Placed,
): Text[] {
  const marketFor = oddPriceWatch(prices, [booked, drafts]);
  const odd = new Map<string, { lines: number[]; price: string; market: string; day: Day }>();
  for (const { line, day, facts } of rows) {
    for (const fact of facts) {
      const market = marketFor(fact, day);
      if (!market || fact.type !== "trade") continue;
      const inUnit = (price: string): string => `${formatPrice(price)} ${fact.currency}`;
      const first = {
        lines: [line],
        day,
        price: inUnit(fact.price),
        market: inUnit(priceOf(market).toSignificantDigits(6).toString()),
      };
      if (!odd.get(fact.symbol)?.lines.push(line)) odd.set(fact.symbol, first);
    }
  }
  return [...odd].map(([symbol, { lines, ...first }]) =>
    phrase("import.oddPrice", { symbol, ...about(lines), ...first }),
  );
}

/** What the owner should know of the entries before they are booked. `lastDay` is the statement's. */
export function entryCautions({ settings, venue }: Desk, { drafts, holdings }: Placed, lastDay: Day): Text[] {
  const unrated = new Set<Currency>();
  let waiting = 0;
  const traded = new Map<string, { currency: Currency; instrument?: Instrument }>();
  for (const draft of drafts) {
    if (draft.type === "unexplained" && draft.amount === "0") waiting++;
    else if ("rate" in draft && draft.rate === null) unrated.add(draft.currency);
    if (draft.type === "trade" || (draft.type === "opening" && !draft.source.startsWith("openinvest")))
      traded.set(draft.symbol, draft);
  }
  const named = (test: (symbol: string, held: { currency: Currency; instrument?: Instrument }) => boolean): string[] =>
    [...traded].flatMap(([symbol, held]) => (test(symbol, held) ? symbol : []));
  const unlisted = named((symbol, { instrument }) =>
    instrument ? instrument.kind === "fund" || (instrument.kind === "other" && isNumbered(symbol)) : isNumbered(symbol),
  ).filter((symbol) => holdings.of(symbol));
  const elsewhere = named(
    (symbol, { currency, instrument }) =>
      !instrument &&
      !isNumbered(symbol) &&
      !settings.assets[symbol] &&
      majorUnit(listingOf(symbol)?.unit ?? currency).currency !== currency,
  );
  const expired = named((symbol) => holdings.of(symbol) !== undefined && (expiryOf(symbol) ?? lastDay) < lastDay);
  const naming = (symbols: string[]): { symbols: Text[]; count: number; word: string } => ({
    symbols: aFew(symbols),
    count: symbols.length,
    word: shellWord(symbols[0] ?? ""),
  });
  return [
    waiting > 0 && phrase("import.waiting", { count: waiting }),
    unrated.size > 0 && phrase("import.unrated", { currencies: [...unrated], base: settings.currency }),
    unlisted.length > 0 && phrase("import.noTicker", naming(unlisted)),
    elsewhere.length > 0 && phrase("import.otherListing", naming(elsewhere)),
    expired.length > 0 && phrase("import.stillOpen", naming(expired)),
    drafts.length > 0 && venue.money === "pretend" && phrase("import.paperDesk"),
  ].filter((warning) => warning !== false);
}
