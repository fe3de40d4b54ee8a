import { Decimal, dec, sum } from "../money/decimal.ts";
import { formatMoney, formatShare } from "../money/format.ts";
import { planShare } from "../settings/rules.ts";
import type { Text } from "../words/phrase.ts";
import { phrase } from "../words/phrase.ts";
import { cappedSymbols, exposureTo } from "./account.ts";
import type { Buy } from "./buy.ts";
import type { RuleCode } from "./finding.ts";

/** How much one cap leaves to spend, in the base currency. */
export interface Room {
  code: RuleCode;
  amount: Decimal;
  /** The cap in words, made only when it binds. */
  words(): Text;
}

function perTrade({ equity, caps, target, account }: Buy): Room {
  const amount = equity.times(caps.perTrade);
  const largest = target?.maxOrder;
  return largest !== undefined && amount.greaterThan(largest)
    ? {
        code: "PER_TRADE_CAP",
        amount: new Decimal(largest),
        words: () => phrase("rule.roomOrder", { amount: formatMoney(largest, account.currency) }),
      }
    : { code: "PER_TRADE_CAP", amount, words: () => phrase("rule.roomTrade", { share: formatShare(caps.perTrade) }) };
}

function concentration({ order, account, equity, caps, target }: Buy): Room {
  const exposure = exposureTo(account, order.symbol) ?? 0;
  const share = target?.weight ?? caps.concentration;
  return {
    code: "CONCENTRATION",
    amount: equity.times(share).minus(exposure),
    words: () =>
      phrase(target ? "rule.roomTarget" : "rule.roomSymbol", { share: formatShare(share), symbol: order.symbol }),
  };
}

function cashBuffer({ account: { buyingPower }, equity, cash, reserved, caps }: Buy): Room {
  const amount = cash.minus(reserved).minus(equity.times(caps.cashBuffer));
  return buyingPower !== null && amount.greaterThan(buyingPower)
    ? { code: "CASH_BUFFER", amount: new Decimal(buyingPower), words: () => phrase("rule.roomPower") }
    : { code: "CASH_BUFFER", amount, words: () => phrase("rule.roomCash", { share: formatShare(caps.cashBuffer) }) };
}

/** The committee's ideas get what the plan and the buffer leave. */
function besidePlan({ account, rules, equity, caps }: Buy): Room {
  const share = planShare(rules);
  const inIdeas = sum([...cappedSymbols(account, rules.targets)].map((symbol) => exposureTo(account, symbol) ?? 0));
  return {
    code: "PLAN_SHARE",
    amount: dec(1).minus(share).minus(caps.cashBuffer).times(equity).minus(inIdeas),
    words: () => phrase("rule.roomBesidePlan", { share: formatShare(share) }),
  };
}

export function roomsOf(buy: Buy): Room[] {
  const { basket, byOwner } = buy.order;
  const isIdea = buy.rules.plan && !buy.target && !byOwner;
  return [
    ...(basket ? [] : [perTrade(buy)]),
    concentration(buy),
    cashBuffer(buy),
    ...(isIdea ? [besidePlan(buy)] : []),
  ];
}

export const quantityWithin = ({ entry, quote, step }: Buy, amount: Decimal): Decimal =>
  Decimal.max(0, amount.dividedToIntegerBy(entry.times(quote.rate).times(step)).times(step));

export const describeRoom = ({ account }: Buy, room: Room): Text =>
  phrase("rule.room", { cap: room.words(), amount: formatMoney(Decimal.max(0, room.amount), account.currency) });

export const tightestRoom = (buy: Buy): Room =>
  roomsOf(buy).reduce((least, next) => (next.amount.lessThan(least.amount) ? next : least));
