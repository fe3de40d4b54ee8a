import { sessionsBetween } from "../market/calendar.ts";
import { Decimal, dec, sum } from "../money/decimal.ts";
import { formatMoney, formatPrice, formatShare } from "../money/format.ts";
import { phrase } from "../words/phrase.ts";
import { cappedSymbols, dayLossIsOver } from "./account.ts";
import type { Buy } from "./buy.ts";
import { type Finding, pass, veto } from "./finding.ts";

/** Caps that no smaller order could meet. */
type Rule = (buy: Buy) => Finding[];

const missingStop: Rule = ({ order: { stop, ladder }, entry, target }) => {
  if (stop === null) return target ? pass : veto("MISSING_STOP", phrase("rule.needsStop"));
  if (ladder && dec(stop).lessThan(ladder.stop))
    return veto("MISSING_STOP", phrase("rule.ladderStop", { stop: formatPrice(ladder.stop) }));
  return entry.greaterThan(stop)
    ? pass
    : veto("MISSING_STOP", phrase("rule.stopNotBelow", { stop: formatPrice(stop), entry: formatPrice(entry) }));
};

const maxPositions: Rule = ({ order, account, rules, caps, target }) => {
  const symbols = cappedSymbols(account, rules.targets);
  return target || symbols.has(order.symbol) || symbols.size < caps.maxPositions
    ? pass
    : veto("MAX_POSITIONS", phrase("rule.maxPositions", { count: symbols.size, cap: caps.maxPositions }));
};

const maxDailyOrders: Rule = ({ account, caps }) =>
  account.ordersToday < caps.maxDailyOrders
    ? pass
    : veto("MAX_DAILY_ORDERS", phrase("rule.maxOrders", { count: account.ordersToday, cap: caps.maxDailyOrders }));

const dailyLossHalt: Rule = ({ account, caps }) =>
  account.lossHalted || dayLossIsOver(account, caps.dailyLoss)
    ? veto("DAILY_LOSS_HALT", phrase("rule.dailyLoss", { cap: formatShare(caps.dailyLoss) }))
    : pass;

/** Adding to a loser is how a small mistake becomes the account. Only a planned ladder or a target asset may. */
const averagingDown: Rule = ({ order, quote, entry, holding, target }) =>
  holding &&
  !target &&
  !(order.ladder && order.rung > 0) &&
  Decimal.min(quote.price, entry).lessThan(holding.averageCost)
    ? veto(
        "AVERAGING_DOWN",
        phrase("rule.averagingDown", { symbol: order.symbol, cost: formatPrice(holding.averageCost) }),
      )
    : pass;

const cooldown: Rule = ({ order, account, caps }) => {
  const day = account.lastStopOut[order.symbol];
  return day && caps.cooldownSessions > 0 && sessionsBetween(day, account.day) <= caps.cooldownSessions
    ? veto("COOLDOWN", phrase("rule.cooldown", { symbol: order.symbol, day, sessions: caps.cooldownSessions }))
    : pass;
};

const priceBand: Rule = ({ order, quote, caps }) =>
  order.limit !== null && dec(caps.priceBand).plus(1).times(quote.price).lessThan(order.limit)
    ? veto(
        "PRICE_BAND",
        phrase("rule.priceBand", {
          limit: formatPrice(order.limit),
          band: formatShare(caps.priceBand),
          quote: formatPrice(quote.price),
        }),
      )
    : pass;

/** The first rung answers for the whole plan. A later one may not outgrow its place in it. */
const ladderRisk: Rule = ({ order: { ladder, rung, quantity }, account, quote, entry, equity, caps }) => {
  if (!ladder) return pass;
  const planned = ladder.rungs[rung];
  if (!planned || dec(quantity).greaterThan(planned.quantity) || (rung > 0 && entry.greaterThan(planned.price))) {
    return veto("LADDER_RISK", phrase("rule.beyondLadder"));
  }
  const risk = sum(
    ladder.rungs.map((step, index) =>
      Decimal.max(step.price, index === rung ? entry : 0)
        .minus(ladder.stop)
        .times(step.quantity),
    ),
  ).times(quote.rate);
  return rung === 0 && risk.greaterThan(equity.times(caps.ladderRisk))
    ? veto(
        "LADDER_RISK",
        phrase("rule.ladderRisk", { risk: formatMoney(risk, account.currency), cap: formatShare(caps.ladderRisk) }),
      )
    : pass;
};

export const VETOES = [
  missingStop,
  maxPositions,
  maxDailyOrders,
  dailyLossHalt,
  averagingDown,
  cooldown,
  priceBand,
  ladderRisk,
];
