import type { Clock } from "../../../desk/ports/clock.ts";
import { dawnOf, marketDay } from "../../../domain/market/calendar.ts";
import { type DecimalText, dec } from "../../../domain/money/decimal.ts";
import { DAY_MS, type Day, type Instant, instantOf, isDay } from "../../../domain/time.ts";
import { allPages, type Client } from "./client.ts";
import { afterOf } from "./order-list.ts";
import * as replies from "./replies.ts";

export interface FillRow {
  id: string;
  order_id: string;
  symbol: string;
  side: string;
  qty: DecimalText;
  price: DecimalText;
  at: Instant;
}

/** Any activity but a fill. */
export type EventRow = replies.ActivityRow & { day: Day };

const PATH = "/v2/account/activities";
const PAGE = 100;
/** A row can be posted long after its date, and sorts by that date, so no row is a safe place to resume from. */
const LATE_BY_MS = 30 * DAY_MS;
/** While the desk waits on an order it looks every second, and then reads a long list whole only this often. */
const WHOLE_EVERY_MS = 120_000;

/** Gives every activity that could be news to someone who knew all before `since`. */
export function activityReader(client: Client, clock: Clock): (since: Instant) => Promise<replies.ActivityRow[]> {
  let whole: { from: number; readAt: number; rows: replies.ActivityRow[] } | undefined;

  async function rowsAfter(from: number): Promise<replies.ActivityRow[]> {
    const query = { after: afterOf(instantOf(from)), direction: "asc", page_size: `${PAGE}` };
    const read = (page_token?: string): Promise<replies.ActivityRow[]> =>
      client.get(PATH, replies.activities, { ...query, page_token });
    return (await allPages(PATH, read, (page) => (page.length < PAGE ? null : page.at(-1)?.id))).flat();
  }

  return async (since) => {
    const [from, now] = [Math.max(0, Date.parse(since) - LATE_BY_MS), Date.parse(clock.now())];
    const kept = whole?.from === from && Math.abs(now - whole.readAt) < WHOLE_EVERY_MS ? whole.rows : [];
    const rows = [...kept, ...(await rowsAfter(kept.length > 0 ? now - 2 * DAY_MS : from))];
    if (kept.length === 0) whole = rows.length >= 2 * PAGE ? { from, readAt: now, rows } : undefined;
    return [...new Map(rows.map((row) => [row.id, row])).values()];
  };
}

/** Null for a fill that lacks something. */
export function fillRowOf(row: replies.ActivityRow): FillRow | null {
  const { id, order_id, symbol, side, qty, price, transaction_time: at } = row;
  if (!symbol || !side || !/^(?:buy|sell)/.test(side) || !qty || !price || !at) return null;
  return { id, order_id: order_id ?? id, symbol, side, qty: dec(qty).abs().toString(), price, at };
}

export function eventRowOf(row: replies.ActivityRow, now: Instant): EventRow {
  const inId = row.id.replace(/^(\d{4})(\d\d)(\d\d).*/, "$1-$2-$3");
  return { ...row, day: row.date ?? (isDay(inId) ? inId : marketDay(row.created_at ?? now)) };
}

/** A row has a date and no time, so the time of its posting stands in when that was on the same day. */
export function momentOf({ day, created_at }: EventRow, now: Instant): Instant {
  if (created_at && marketDay(created_at) === day && created_at <= now) return created_at;
  return day < marketDay(now) ? dawnOf(day) : now;
}

/** Its kind and Alpaca's own words. */
export const wordsOf = ({ activity_type, activity_sub_type, symbol, qty, description }: replies.ActivityRow): string =>
  [activity_type, activity_sub_type, Number(qty) !== 0 && qty, symbol, description]
    .filter(Boolean)
    .join(" ")
    .slice(0, 200);
