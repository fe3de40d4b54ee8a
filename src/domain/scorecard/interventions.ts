import type { Verdict } from "../committee/verdict.ts";
import { VERDICT_DIRECTIONS } from "../committee/verdict.ts";
import { groupsOf } from "../groups.ts";
import { valueAt } from "../market/bars.ts";
import { marketDay } from "../market/calendar.ts";
import { mean } from "../market/statistics.ts";
import { type Currency, toCents } from "../money/currency.ts";
import { type DecimalText, dec } from "../money/decimal.ts";
import type { Ticket } from "../orders/ticket.ts";
import { type Day, dayNumber } from "../time.ts";
import type { Text } from "../words/phrase.ts";
import { phrase, textOf } from "../words/phrase.ts";
import { barOn } from "./outcomes.ts";
import { findingOf, type Interval, meanInterval, type SampleSize, type Showing, sampleSize } from "./overlap.ts";
import type { Matured, OutcomesBySymbol } from "./record.ts";

/** How much of a full position each verdict buys or sells. */
const STAKES: Record<Verdict, number> = { BUY: 1, ACCUMULATE: 0.5, HOLD: 0, TRIM: -1 / 3, SELL: -1 };

/** What saying no was worth, had the position been held through the window. A cost is a negative saving. */
export interface Intervention extends SampleSize {
  kind: "guard" | "veto" | "advice" | "owner";
  name: Text;
  /** Each time on average, as a share of a full position. */
  saved: number;
  interval: Interval | null;
  finding: Showing;
}

/** One ticket that the owner rejected. */
export interface Rejection {
  ticketId: string;
  symbol: string;
  side: Ticket["side"];
  date: Day;
  saved: number;
  /** Null where the ticket had no price. */
  amount: DecimalText | null;
  currency: Currency;
}

interface Saving extends Pick<Intervention, "kind" | "saved"> {
  name: string;
  day: number;
}

function savingsOf({ verdict: { rewrites, veto, verdict, planned }, day, change }: Matured): Saving[] {
  // A basket goes whatever the committee says, so this is what heeding it would have made.
  if (planned && verdict) {
    const heeded = VERDICT_DIRECTIONS[verdict] < 0 && planned === "sell" ? -1 : STAKES[verdict];
    const difference = heeded - (planned === "buy" ? 1 : -1);
    return difference === 0 ? [] : [{ kind: "advice", name: planned, day, saved: difference * change }];
  }
  const guards = rewrites.flatMap(({ guard, before, after }): Saving | [] =>
    before ? { kind: "guard", name: guard, day, saved: ((after ? STAKES[after] : 0) - STAKES[before]) * change } : [],
  );
  if (!veto || !verdict) return guards;
  // The rulebook's reasons open with their codes. Each code would have stopped the buy by itself.
  const names =
    veto.by === "rulebook" ? veto.reasons.map((reason) => textOf(reason).split(":")[0] ?? veto.by) : [veto.by];
  return [
    ...guards,
    ...[...new Set(names)].map((name): Saving => ({ kind: "veto", name, day, saved: -STAKES[verdict] * change })),
  ];
}

export function rejectionsOf(tickets: Ticket[], outcomes: OutcomesBySymbol): Rejection[] {
  return tickets.flatMap(({ id, symbol, side, type, createdAt, estimatedCost, currency }): Rejection | [] => {
    const known = outcomes.get(symbol);
    const date = marketDay(createdAt);
    const change = known ? valueAt(known.change, barOn(known, dayNumber(date))) : Number.NaN;
    if (type === "stop" || Number.isNaN(change)) return [];
    const saved = side === "buy" ? -change : change;
    const amount = estimatedCost && toCents(dec(estimatedCost).times(saved), currency).toString();
    return { ticketId: id, symbol, side, date, saved, amount, currency };
  });
}

export function interventionsOf(verdicts: Matured[], rejections: Rejection[], window: number): Intervention[] {
  const owners = rejections.map(
    ({ side, date, saved }): Saving => ({ kind: "owner", name: side, day: dayNumber(date), saved }),
  );
  const savings = [...verdicts.flatMap(savingsOf), ...owners];
  return (["guard", "veto", "advice", "owner"] as const).flatMap((kind) =>
    groupsOf(savings, (saving) => (saving.kind === kind ? saving.name : null)).map(([name, group]) => {
      const amounts = group.map(({ saved }) => saved);
      const size = sampleSize(group, window);
      const interval = meanInterval(amounts, size);
      const title =
        kind === "owner"
          ? phrase("scorecard.rejected", { side: name })
          : kind === "advice"
            ? phrase("advice.scored", { side: name })
            : name;
      return { kind, name: title, ...size, saved: mean(amounts), interval, finding: findingOf(interval) };
    }),
  );
}
