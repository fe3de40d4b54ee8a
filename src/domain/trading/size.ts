import type { DecimalText, Numeric } from "../money/decimal.ts";
import { Decimal, dec, floorTo, tickOf } from "../money/decimal.ts";
import { formatMoney, formatPrice, formatShare } from "../money/format.ts";
import type { Maybe } from "../money/unknown.ts";
import type { Account } from "../rulebook/account.ts";
import { exposureTo } from "../rulebook/account.ts";
import type { Case, Finding, Proposal } from "../rulebook/finding.ts";
import { proposalOf, veto } from "../rulebook/finding.ts";
import { checkOrder, withinCaps } from "../rulebook/rulebook.ts";
import type { WantedBuy } from "../strategy/sizing.ts";
import { wantedBuy } from "../strategy/sizing.ts";
import type { Text } from "../words/phrase.ts";
import { phrase } from "../words/phrase.ts";
import type { BuyIntent } from "./intent.ts";
import { venueOf } from "./venue.ts";

const LIMIT_ALLOWANCE = "1.005";

/** A buy that the rulebook has checked. It is dead when a finding is a veto. */
export interface SizedBuy {
  order: Proposal;
  /** What the strategy asked for, before any cap. */
  wanted: DecimalText;
  /** Whether a cap made it smaller, and whether one raised its stop. */
  isCut: boolean;
  isTightened: boolean;
  findings: Finding[];
  /** A sentence for each step that set its size. A backtest never asks. */
  steps(): Text[];
}

/** One symbol's price, and the account that would buy it. */
export interface Buying extends Omit<Case, "order"> {
  symbol: string;
  step: DecimalText;
}

export interface SizeOptions {
  /** The committee's ACCUMULATE. */
  half?: boolean;
  /** A backtest knows its fill, and keeps its levels off the exchange's ticks. */
  fill?: Decimal;
  /** A backtest with no caps skips the rulebook, and still buys nothing on credit. */
  uncapped?: boolean;
}

type Wish = Pick<BuyIntent, "strategy" | "rule" | "next">;

export const stepOf = ({ step, stop }: Pick<Proposal, "step" | "stop">): Decimal =>
  stop === null ? dec(step) : dec(step).ceil();

function strategySize(
  { symbol, step, account, rules }: Buying,
  { rule, next }: Wish,
  rate: DecimalText,
  entry: Decimal,
  unrounded: boolean,
): WantedBuy {
  const planned = next?.ladder.rungs[next.rung];
  if (next && planned) return { quantity: planned.quantity, stop: next.ladder.stop, ladder: next.ladder };
  // An account that cannot be valued sizes to nothing here, and the rulebook then vetoes it by name.
  const local = (amount: Maybe): Numeric => (rate === "1" ? (amount ?? 0) : dec(amount ?? 0).dividedBy(rate));
  const asset = rules.targets.find((target) => target.symbol === symbol);
  const target = asset && {
    weight: asset.weight,
    maxOrder: asset.maxOrder ? local(asset.maxOrder) : null,
    heldValue: local(exposureTo(account, symbol)),
  };
  return wantedBuy(rule, {
    entry,
    equity: local(account.equity),
    cash: local(account.cash),
    rate,
    step,
    target,
    unrounded,
  });
}

function sizeInWords(
  { equity, currency }: Account,
  { rule: { size }, next }: Wish,
  { quantity, stop, ladder }: WantedBuy,
): Text {
  if (next) return phrase("size.rung", { rung: next.rung + 1, quantity });
  if (typeof size !== "object") return phrase(size === "target" ? "size.target" : "size.allIn", { quantity });
  if ("weight" in size)
    return phrase("size.weight", { weight: formatShare(size.weight), equity: formatMoney(equity, currency), quantity });
  if ("amount" in size) return phrase("size.amount", { amount: formatMoney(size.amount, currency), quantity });
  const risked = {
    risk: formatShare(size.risk),
    equity: formatMoney(equity, currency),
    stop: formatPrice(stop),
    quantity,
  };
  return ladder ? phrase("size.ladder", { ...risked, rungs: ladder.rungs.length }) : phrase("size.risk", risked);
}

export function checkedBuy(given: Buying, buy: Omit<SizedBuy, "findings" | "isTightened">): SizedBuy {
  const { findings, quantity, stop } = checkOrder({ ...given, order: buy.order });
  return { ...buy, order: { ...buy.order, quantity, stop }, findings, isTightened: stop !== buy.order.stop };
}

/** An intent and a price, to a proposal: the strategy's size, cut to the caps, and put to the rulebook. */
export function sizeBuy(given: Buying, wish: Wish, { half, fill, uncapped }: SizeOptions = {}): SizedBuy {
  const { symbol, step, account, quote } = given;
  const rung = wish.next?.rung ?? 0;
  const blank = proposalOf(account, { symbol, side: "buy", quantity: "0", step, strategy: wish.strategy, rung });
  if (!quote) return checkedBuy(given, { order: blank, wanted: "0", isCut: false, steps: () => [] });
  const allowed = fill ?? floorTo(dec(quote.price).times(LIMIT_ALLOWANCE), tickOf(quote.price));
  const level = wish.next?.ladder.rungs[rung]?.price;
  const limit = level ? Decimal.min(allowed, level) : allowed;
  const wanted = strategySize(given, wish, quote.rate, limit, fill !== undefined);
  const atMarket = !venueOf(account.broker).limitOnFraction && !stepOf({ step, stop: wanted.stop }).isInteger();
  const order: Proposal = { ...blank, ...wanted, limit: atMarket ? null : limit.toString() };
  if (wish.rule.trail) order.trail = wish.rule.trail;
  if (half && order.quantity !== "0")
    order.quantity = Decimal.max(stepOf(order), floorTo(dec(order.quantity).dividedBy(2), stepOf(order))).toString();
  const asked = order.quantity;
  if (uncapped) {
    const cash = dec(account.cash ?? 0);
    if (limit.times(asked).greaterThan(cash))
      order.quantity = Decimal.max(0, floorTo(cash.dividedBy(limit), step)).toString();
    return { order, wanted: asked, isCut: false, isTightened: false, findings: [], steps: () => [] };
  }
  const capped = withinCaps({ ...given, order });
  const binding = capped?.binding;
  if (binding) order.quantity = capped.quantity;
  const prices = (): Record<"limit" | "quote", string> => ({
    limit: formatPrice(limit),
    quote: formatPrice(quote.price),
  });
  const steps = (): Text[] =>
    [
      atMarket
        ? phrase("size.atMarket")
        : allowed.equals(limit)
          ? phrase("size.limit", prices())
          : phrase("size.level", prices()),
      sizeInWords(account, wish, wanted),
      half && asked !== "0" && phrase("size.half", { quantity: asked }),
      binding && phrase("size.capped", { code: binding.code, room: binding.room(), quantity: capped.quantity }),
    ].flatMap((said) => said || []);
  const buy = checkedBuy(given, { order, wanted: wanted.quantity, isCut: Boolean(binding), steps });
  if (order.quantity !== "0" || !capped) return buy;
  // A size of zero names what made it so, not the step that zero falls short of.
  const message = phrase("rule.none", { symbol, why: binding?.room() ?? phrase("size.underOneStep") });
  const others = buy.findings.filter(({ code }) => code !== "QUANTITY_STEP" && code !== binding?.code);
  return { ...buy, findings: [...others, ...veto(binding?.code ?? "QUANTITY_STEP", message)] };
}
