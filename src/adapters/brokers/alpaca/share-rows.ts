import { groupsOf } from "../../../domain/groups.ts";
import { dawnOf } from "../../../domain/market/calendar.ts";
import { sum } from "../../../domain/money/decimal.ts";
import type { ShareAction } from "../../../domain/orders/activity.ts";
import { DOLLARS } from "../../../domain/orders/balances.ts";
import type { Instant } from "../../../domain/time.ts";
import { isOtherAsset } from "./account.ts";
import { type EventRow, momentOf, wordsOf } from "./activity-list.ts";
import { type Cause, factsOf, type ListedSplit, mentions, netBySymbol } from "./share-facts.ts";

/** Alpaca's guide, its spec and its SDK each have their own names for these. */
const TYPES: Record<Cause, string> = {
  split: "SPLIT SSP",
  "spin-off": "SPIN SSO",
  merger: "MA REORG VOF",
  rename: "NC SC",
  "stock-dividend": "",
  fraction: "CIL",
  transfer: "ACATS JNLS FOPT",
};

const CAUSES = new Map(
  Object.entries(TYPES).flatMap(([cause, types]) => types.split(" ").map((type) => [type, cause as Cause] as const)),
);

/** Null for a row that moves no shares of ours. The spec's own stock dividend is paid in cash. */
export function causeOfRow({ activity_type, activity_sub_type, symbol, net_amount }: EventRow): Cause | null {
  if (!symbol || isOtherAsset(symbol)) return null;
  if (activity_type === "DIV" && activity_sub_type === "SDIV" && Number(net_amount) === 0) return "stock-dividend";
  return CAUSES.get(activity_type) ?? null;
}

const areSiblings = (a: EventRow, b: EventRow): boolean =>
  a.symbol === b.symbol ||
  (a.group_id !== null && a.group_id === b.group_id) ||
  mentions(a, b.symbol) ||
  mentions(b, a.symbol);

/** One day's rows of one kind, by the action that each is part of. */
function actionsAmong(rows: EventRow[]): EventRow[][] {
  let groups: EventRow[][] = [];
  for (const row of rows) {
    const own = groups.filter((group) => group.some((other) => areSiblings(row, other)));
    groups = [...groups.filter((group) => !own.includes(group)), [...own.flat(), row]];
  }
  const only = (sign: number): EventRow[][] =>
    groups.filter((group) => group.every(({ qty }) => Math.sign(Number(qty)) !== -sign));
  const [[leaving, ...moreLeaving], [arriving, ...moreArriving]] = [only(-1), only(1)];
  // With nothing to tie them, a day's one removal and its one addition still belong together.
  if (!leaving || !arriving || leaving === arriving || moreLeaving.length + moreArriving.length > 0) return groups;
  return [...groups.filter((group) => group !== leaving && group !== arriving), [...leaving, ...arriving]];
}

/** An action's rows come one by one, so its id is of what it is, and not of any row. */
function idOf(cause: Cause, rows: EventRow[], first: EventRow): string {
  if (cause === "transfer" || cause === "fraction" || cause === "stock-dividend") return first.id;
  const wanted = cause === "spin-off" ? 1 : -1;
  const [symbol = first.symbol] = netBySymbol(rows).flatMap(([name, net]) =>
    net.comparedTo(0) === wanted ? name : [],
  );
  return `${cause}:${first.day}:${symbol}`;
}

function actionOf(cause: Cause, rows: EventRow[], first: EventRow, now: Instant, listed: ListedSplit): ShareAction {
  const amount = sum(rows.map(({ net_amount }) => net_amount ?? 0)).toString();
  const text = [...new Set(rows.map(wordsOf))].join("; ").slice(0, 400);
  return {
    id: idOf(cause, rows, first),
    symbols: [...new Set(rows.flatMap(({ symbol }) => symbol ?? []))],
    moments: [momentOf(first, now), dawnOf(first.day), now],
    postedAt:
      rows
        .map((row) => row.created_at ?? dawnOf(row.day))
        .sort()
        .at(-1) ?? now,
    factsAfter: (books) => factsOf({ cause, rows, day: first.day, cash: amount, books, listed }),
    otherwise: { type: "unexplained", text, symbol: first.symbol ?? undefined, amount, ...DOLLARS },
  };
}

export function shareActions(rows: EventRow[], now: Instant, listed: ListedSplit): ShareAction[] {
  return groupsOf(rows, (row) => `${row.day} ${causeOfRow(row)}`).flatMap(([, alike]) => {
    const cause = alike[0] && causeOfRow(alike[0]);
    const isSingle = cause === "transfer" || cause === "fraction" || cause === "stock-dividend";
    return (isSingle ? alike.map((row) => [row]) : actionsAmong(alike)).flatMap((group) =>
      cause && group[0] ? actionOf(cause, group, group[0], now, listed) : [],
    );
  });
}
