import type { Decimal } from "../money/decimal.ts";
import { ZERO } from "../money/decimal.ts";
import { dayNumber } from "../time.ts";
import { type BookEntry, dayOfEntry, OPENING_TIME } from "./entries.ts";
import { PastAccount } from "./past-account.ts";
import type { PastMarket } from "./past-holding.ts";
import { linkedSymbols } from "./refold.ts";
import type { Close } from "./returns.ts";

/** Day numbers. */
export interface Period {
  /** When the desk was opened, which is when its opening cash counts from unless something happened earlier. */
  opened: number;
  /** Flows and holdings count from this day's close. */
  from: number | null;
  today: number;
}

export interface HoldingReturn {
  symbol: string;
  /** In the base currency, with its income and fees. NaN is unknown. */
  profit: number;
  growth: number;
}

export interface Past {
  closes: Close[];
  netFlow: Decimal;
  unexplained: Decimal;
  holdings: HoldingReturn[];
}

function byDay(entries: readonly BookEntry[], { opened, today }: Period): Map<number, BookEntry[]> {
  const dated = entries.find(({ effectiveAt }) => effectiveAt !== OPENING_TIME);
  const days = new Map<number, BookEntry[]>();
  let [day, moment] = [Math.min(today, dated ? dayNumber(dayOfEntry(dated)) : today), OPENING_TIME];
  if (entries[0] !== dated) day = Math.min(day, opened);
  for (const entry of entries) {
    // The owner's date may run ahead of an exchange's, but the entries keep their order.
    if (entry.effectiveAt !== moment || entry.day) day = Math.min(today, Math.max(day, dayNumber(dayOfEntry(entry))));
    moment = entry.effectiveAt;
    if (!days.get(day)?.push(entry)) days.set(day, [entry]);
  }
  return days;
}

export const unlistedSymbols = (entries: readonly BookEntry[]): string[] => [
  ...new Set(entries.flatMap((entry) => ("instrument" in entry && entry.instrument ? entry.symbol : []))),
];

/**
 * The account's value on each day from its first entry, or from `from`, through today, and what each holding made. The entries are under
 * their latest names. `valueNow` gives a holding's value as `status` has it.
 */
export function dailyCloses(
  entries: readonly BookEntry[],
  market: PastMarket,
  period: Period,
  valueNow: (symbol: string) => number,
): Past {
  const days = byDay(entries, period);
  const [first = period.today + 1] = days.keys();
  const account = new PastAccount(market, linkedSymbols(unlistedSymbols(entries), entries));
  const closes: Close[] = [];
  for (let day = first; day <= period.today; day++) {
    if (period.from !== null && day < period.from && !days.has(day)) continue;
    closes.push(account.pass(day, days.get(day) ?? []));
    if (day !== period.from) continue;
    for (const holding of account.holdings.values()) holding.restart(day);
    Object.assign(account, { netFlow: ZERO, unexplained: ZERO });
  }
  const owned = [...account.holdings.values()].filter(({ watchOnly }) => !watchOnly);
  for (const holding of owned) holding.close(valueNow(holding.symbol));
  const { netFlow, unexplained } = account;
  return { closes, netFlow, unexplained, holdings: owned.filter(({ counts }) => counts) };
}
