import { type Account, proceedsOf, type Request, sharesOf, stillToArrive, sumOf, workingOrders } from "../account.ts";
import { centsOf, dayAt, type Market, SYMBOLS } from "../market.ts";
import type { Cards } from "./card.ts";

/** The drill's rules, tight enough that each one binds in a short story. Shares are in percent. */
export const CAPS = {
  perTrade: 15,
  concentration: 25,
  cashBuffer: 45,
  stopLoss: 8,
  dailyLoss: 3,
  priceBand: 5,
  maxPositions: 3,
  maxDailyOrders: 3,
  cooldownSessions: 5,
};

/** A story with a plan gives it this share of equity, and its symbols these. */
export const PLAN_SHARE = 50;
export const TARGETS = { CRUX: 40, DYNE: 10 };

export interface Purchase {
  buy: Request;
  cards: Cards;
  targets: Record<string, number>;
  account: Account;
  market: Market;
  /** When the owner's command began. A sale since then may have come after the desk's last look. */
  askedAt: number;
}

/** The desk rounds each holding to a cent, and a fee of a few cents can fall between its look and its order. */
const SLACK = 10;

function dayGain({ account, market }: Purchase): number {
  const today = dayAt(market.now);
  const rise = (symbol: string): number =>
    market.session === today ? (market.prices[symbol] ?? 0) - (market.closes[symbol]?.at(-1)?.price ?? 0) : 0;
  const traded = sumOf(account.orders, (order) =>
    sumOf(order.executions, (execution) => {
      const shares = (order.side === "buy" ? 1 : -1) * execution.quantity;
      const start = (market.prices[order.symbol] ?? 0) - rise(order.symbol);
      return dayAt(execution.at) === today ? proceedsOf(order, execution) + shares * start : 0;
    }),
  );
  return traded + sumOf(SYMBOLS, (symbol) => sharesOf(account, symbol) * rise(symbol));
}

function sessionsSince(time: number, now: number): number {
  let sessions = 0;
  for (let day = dayAt(time) + 1; day <= dayAt(now); day++) if (day % 7 < 5) sessions++;
  return sessions;
}

/** The caps that a buy breaks, judged on the account as it truly is, orders still in flight included. */
export function capsBrokenBy(purchase: Purchase): string[] {
  const { buy, cards, targets, account, market, askedAt } = purchase;
  const ticket = cards.get(buy.ticketId)?.ticket;
  const [stop, target] = [centsOf(ticket?.stop ?? null), targets[buy.symbol]];
  const basketOf = ({ ticketId }: Request): string | null => cards.get(ticketId)?.ticket.basket ?? null;
  const priceOf = (symbol: string): number => market.prices[symbol] ?? 0;
  const [price, held] = [priceOf(buy.symbol), sharesOf(account, buy.symbol)];
  const entry = buy.limit ?? price;
  const equity = account.cash + sumOf(SYMBOLS, (symbol) => sharesOf(account, symbol) * priceOf(symbol));
  const share = (percent: number): number => (equity * percent) / 100;

  const flying = stillToArrive(account).map((request) => ({ ...request, left: request.quantity }));
  const buys = [...workingOrders(account), ...flying, { ...buy, left: buy.quantity }].filter(
    ({ side }) => side === "buy",
  );
  const costOf = ({ left, limit, symbol }: (typeof buys)[number]): number => left * (limit ?? priceOf(symbol));
  const exposure = held * price + sumOf(buys, (other) => (other.symbol === buy.symbol ? costOf(other) : 0));
  const positions = SYMBOLS.filter((symbol) => !(symbol in targets)).filter(
    (symbol) => sharesOf(account, symbol) > 0 || buys.some((other) => other !== buys.at(-1) && other.symbol === symbol),
  );
  const ordersToday = account.orders.filter(
    ({ type, sentAt, again, ended }) =>
      !again && type !== "stop" && ended?.state !== "rejected" && dayAt(sentAt) === dayAt(market.now),
  );
  // A basket is one of the day's orders.
  const counted = new Set(ordersToday.map((order) => basketOf(order) ?? order.id));

  const own = account.orders.filter(({ symbol }) => symbol === buy.symbol);
  const isSettled = own.every(({ executions }) => executions.every(({ at }) => at < askedAt));
  const cost = sumOf(account.lots[buy.symbol] ?? [], (lot) => lot.quantity * lot.price);
  const stopOuts = own.flatMap(({ type, executions }) => (type === "stop" ? executions : []));
  const gain = dayGain(purchase);
  // The desk cannot date a withdrawal, so it may count one as part of the day's start.
  const atStart = equity - gain + sumOf(account.transfers, ({ amount }) => Math.max(0, -amount));

  const broken: Record<keyof typeof CAPS, boolean> = {
    perTrade: !ticket?.basket && buy.quantity * entry > share(CAPS.perTrade) + SLACK,
    concentration: exposure > share(target ?? CAPS.concentration) + SLACK,
    cashBuffer: account.cash - sumOf(buys, costOf) < share(CAPS.cashBuffer) - SLACK,
    stopLoss:
      stop === null ? !target : stop >= entry || (!ticket?.ladder && stop * 100 < entry * (100 - CAPS.stopLoss)),
    dailyLoss: -gain > (atStart * CAPS.dailyLoss) / 100 + SLACK,
    priceBand: entry * 100 > price * (100 + CAPS.priceBand),
    maxPositions:
      !target && !positions.some((symbol) => symbol === buy.symbol) && positions.length >= CAPS.maxPositions,
    maxDailyOrders: !counted.has(basketOf(buy) ?? "") && counted.size >= CAPS.maxDailyOrders,
    cooldownSessions: stopOuts.some(({ at }) => at < askedAt && sessionsSince(at, market.now) <= CAPS.cooldownSessions),
  };
  const rung = ticket?.ladder?.rungs[ticket.rung];
  const isBeyondLadder =
    rung !== undefined && (buy.quantity > Number(rung.quantity) || entry > (centsOf(rung.price) ?? 0));
  const averagesDown = isSettled && !target && !ticket?.rung && Math.min(price, entry) * held < cost;
  return Object.entries({ ...broken, averagesDown, ladder: isBeyondLadder }).flatMap(([cap, isBroken]) =>
    isBroken ? cap : [],
  );
}
