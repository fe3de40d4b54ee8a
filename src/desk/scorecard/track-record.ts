import type { Entry } from "../../domain/entry.ts";
import { causeOf } from "../../domain/errors.ts";
import { type Bars, countThrough, sliceBars } from "../../domain/market/bars.ts";
import { lastClosedSession, marketDay } from "../../domain/market/calendar.ts";
import { totalReturnBars } from "../../domain/market/total-return.ts";
import type { Ticket } from "../../domain/orders/ticket.ts";
import type { TrackRecord } from "../../domain/scorecard/scorecard.ts";
import { dayNumber } from "../../domain/time.ts";
import type { Text } from "../../domain/words/phrase.ts";
import { phrase } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";

function rejectedTickets(entries: Entry[]): Ticket[] {
  const rejected = new Set(
    entries.flatMap((entry) => (entry.type === "ticket-closed" && entry.ending === "rejected" ? entry.ticketId : [])),
  );
  return entries.flatMap((entry) => (entry.type === "ticket" && rejected.has(entry.ticket.id) ? entry.ticket : []));
}

/** With dividends reinvested. A session still under way settles nothing. A pinned clock's quote is that day's close. */
async function closedBars({ prices, clock }: Desk, symbol: string): Promise<Bars> {
  const history = await prices.history(symbol, clock.now());
  const bars = totalReturnBars(history);
  return clock.pinned
    ? bars
    : sliceBars(bars, 0, countThrough(bars, dayNumber(lastClosedSession(clock.now(), history.calendar).day)));
}

/** The journal's verdicts and rejections up to the desk's date, with the prices that followed them. */
export async function trackRecordOf(desk: Desk): Promise<TrackRecord & { warnings: Text[] }> {
  const now = desk.clock.now();
  const entries = (await desk.journal.entries()).filter(({ effectiveAt }) => effectiveAt <= now);
  const verdicts = entries.flatMap((entry) =>
    entry.type === "verdict" ? { ...entry.record, recordedAt: entry.recordedAt, baseline: null } : [],
  );
  const rejected = rejectedTickets(entries);
  const bars = new Map<string, Bars>();

  const reading = [...new Set([...verdicts, ...rejected].map(({ symbol }) => symbol))].sort().map((symbol) =>
    closedBars(desk, symbol).then(
      (found) => void bars.set(symbol, found),
      (error: unknown) => phrase("scorecard.leftOut", { symbol, cause: causeOf(error) }),
    ),
  );
  const warnings = (await Promise.all(reading)).flatMap((warning) => warning ?? []);
  return { day: marketDay(now), verdicts, rejected, bars, cutoffs: desk.settings.cutoffs, warnings };
}
