import type { Position } from "../../../domain/ledger/lots.ts";
import type { PriceHistory } from "../../../domain/market/bars.ts";
import { marketDay, nextSession } from "../../../domain/market/calendar.ts";
import { toCents } from "../../../domain/money/currency.ts";
import { dec } from "../../../domain/money/decimal.ts";
import type { Activity } from "../../../domain/orders/activity.ts";
import type { Order } from "../../../domain/orders/order.ts";
import type { Day, Instant } from "../../../domain/time.ts";
import { addDays } from "../../../domain/time.ts";
import { bookedAt } from "./simulate.ts";

export type CorporateAction = Activity["events"][number] & { day: Day };

/** The exchange's date of a holding's last trade. The books have New York's, which in Asia can be the day before. */
function lastTradeDayOf({ lastTradeDay }: Position, orders: Order[]): Day {
  const sessions = orders.flatMap(({ filled, calendar, createdAt }) =>
    filled === "0" || calendar === "us" || calendar === "weekdays" ? [] : nextSession(createdAt, calendar).day,
  );
  return [lastTradeDay, ...sessions].sort().at(-1) ?? lastTradeDay;
}

/** The first split or dividend that the holding is due and the books lack. A split goes before its day's dividend. */
export function nextCorporateAction(
  history: PriceHistory,
  position: Position,
  orders: Order[],
  now: Instant,
): CorporateAction | undefined {
  const { symbol, quantity, lastDividendDay } = position;
  const { currency, calendar } = history;
  const lastTradeDay = lastTradeDayOf(position, orders);
  const settledThrough = (booked: Day): Day => (calendar === "us" ? booked : addDays(booked, 1));
  const timed = (kind: string, day: Day): Omit<CorporateAction, "fact"> => ({
    id: `${kind}:${symbol}:${day}`,
    day,
    at: [bookedAt(calendar, day), now].sort()[0] ?? now,
  });
  const lastSplit = position.splits.at(-1);
  const splits = history.splits
    .filter(({ day }) => day > lastTradeDay && (!lastSplit || day > settledThrough(marketDay(lastSplit.at))))
    .map(
      ({ day, to, from }): CorporateAction => ({
        ...timed("split", day),
        fact: { type: "split", source: "broker", symbol, to, from },
      }),
    );
  const dividends = history.dividends
    .filter(({ day }) => day > lastTradeDay && (!lastDividendDay || day > settledThrough(lastDividendDay)))
    .map(({ day, amount: perShare }): CorporateAction => {
      const amount = toCents(dec(perShare).times(quantity), currency).toString();
      return {
        ...timed("dividend", day),
        fact: {
          type: "income",
          kind: "dividend",
          source: "broker",
          symbol,
          amount,
          withholding: "0",
          currency,
          rate: null,
        },
      };
    });
  return [...splits, ...dividends].sort((a, b) => a.day.localeCompare(b.day))[0];
}
