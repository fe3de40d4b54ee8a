import { DAY_MS, type Day, dayNumber, dayOf } from "../../../domain/time.ts";
import type { PriceSource, Series } from "./source.ts";

/** What the cache holds of one symbol from one source. */
export interface Kept {
  /** Null when the source does not list it. */
  series: Series | null;
  /** When more than the last bars were last asked for. */
  reviewedAt: number;
}

/** A dividend can be listed days late, and a bar corrected, so once a week a refresh looks further back. */
const REVIEW_EVERY_MS = 7 * DAY_MS;
const REVIEW_DAYS = 14;
/** Yahoo can list a split some days before it adjusts the bars, or after. */
const SPLIT_SETTLES_DAYS = 7;
const SAME_PRICE = 0.001;

/** The first bar to ask for again: a settled one, which shows whether the basis still holds. */
function anchorOf({ rows, splits = [] }: Series, reviewedAt: number | null): number | undefined {
  const settled = rows.at(-2)?.[0] ?? Number.NaN;
  const splitDay = dayNumber(splits.at(-1)?.day ?? "");
  const latest = Math.min(
    settled,
    settled - splitDay < SPLIT_SETTLES_DAYS ? splitDay - 1 : settled,
    reviewedAt === null ? settled : reviewedAt / DAY_MS - REVIEW_DAYS,
  );
  return rows.findLast(([day]) => day <= latest)?.[0];
}

/** The old bars and then the new, or null where the two are not on one basis. */
function extended(old: Series, recent: Series, anchor: number): Series | null {
  const since = dayOf(anchor);
  const closeIn = ({ rows }: Series): number => rows.findLast(([day]) => day === anchor)?.[4] ?? Number.NaN;
  const splitsIn = ({ splits = [] }: Series): string => JSON.stringify(splits.filter(({ day }) => day >= since));
  const isSameBasis =
    old.unit === recent.unit &&
    Math.abs(closeIn(recent) / closeIn(old) - 1) < SAME_PRICE &&
    splitsIn(old) === splitsIn(recent);
  if (!isSameBasis) return null;
  const events = <Event extends { day: Day }>(before: Event[] = [], after: Event[] = []): Event[] => [
    ...before.filter(({ day }) => day <= since),
    ...after.filter(({ day }) => day > since || (day === since && !before.some((known) => known.day === day))),
  ];
  return {
    ...recent,
    rows: [...old.rows.filter(([day]) => day < anchor), ...recent.rows.filter(([day]) => day >= anchor)],
    splits: old.splits,
    dividends: events(old.dividends, recent.dividends),
    notes: events(old.notes, recent.notes),
  };
}

/** Asks for the new bars alone. When a split or a correction has changed the old ones, it asks for them all. */
export async function refresh(source: PriceSource, symbol: string, kept: Kept | undefined): Promise<Kept> {
  const now = Date.now();
  if (kept?.series) {
    const isReview = now - kept.reviewedAt > REVIEW_EVERY_MS;
    const anchor = anchorOf(kept.series, isReview ? kept.reviewedAt : null);
    const recent = anchor !== undefined && (await source.download(symbol, dayOf(anchor)));
    const series = recent && extended(kept.series, recent, anchor);
    if (series) return { series, reviewedAt: isReview ? now : kept.reviewedAt };
  }
  return { series: await source.download(symbol, null), reviewedAt: now };
}
