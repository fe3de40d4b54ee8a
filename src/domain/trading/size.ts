import type { Candidate, Opening } from "../committee/inputs.ts";
import type { Reply } from "../committee/roles/registry.ts";
import { Decimal, type DecimalText, dec, floorTo, sum, tickOf } from "../money/decimal.ts";
import { formatMoney, formatPrice, formatShare } from "../money/format.ts";
import type { Account } from "../rulebook/account.ts";
import type { Finding, Pricing, Proposal } from "../rulebook/finding.ts";
import { checkOrder, sizeBuy } from "../rulebook/rulebook.ts";
import type { Rules } from "../settings/rules.ts";
import { type WantedBuy, wantedBuy } from "../strategy/sizing.ts";
import { venueOf } from "./venue.ts";

const LIMIT_ALLOWANCE = "1.005";

/** A buy, with a sentence for each step that set its size. It is dead when a finding is a veto. */
export interface SizedBuy {
  order: Proposal;
  sizing: string[];
  findings: Finding[];
}

export interface BuyCase {
  candidate: Candidate;
  account: Account;
  rules: Rules;
}

const stepOf = ({ step, stop }: Pick<Proposal, "step" | "stop">): Decimal =>
  stop === null ? dec(step) : dec(step).ceil();

function strategySize(
  { candidate, account, rules }: BuyCase,
  { setup, next }: Opening,
  { rate }: Pricing,
  entry: DecimalText,
): WantedBuy & { why: string } {
  const planned = next?.ladder.rungs[next.rung];
  if (next && planned)
    return {
      quantity: planned.quantity,
      stop: next.ladder.stop,
      ladder: next.ladder,
      why: `Rung ${next.rung + 1} of the ladder`,
    };
  const local = (amount: Decimal | DecimalText): Decimal => dec(amount).dividedBy(rate);
  const asset = rules.targets.find(({ symbol }) => symbol === candidate.symbol);
  const owned = [...account.holdings, ...account.working.filter(({ side }) => side === "buy")].filter(
    ({ symbol }) => symbol === candidate.symbol,
  );
  const target = asset && {
    weight: asset.weight,
    maxOrder: asset.maxOrder ? local(asset.maxOrder) : null,
    heldValue: local(sum(owned.map(({ value }) => value ?? 0))),
  };
  // An account that cannot be valued sizes to nothing here, and the rulebook then vetoes it by name.
  const wanted = wantedBuy(setup, {
    entry,
    equity: local(account.equity ?? "0"),
    cash: local(account.cash ?? "0"),
    step: candidate.step,
    target,
  });
  if (typeof setup.size !== "object")
    return { ...wanted, why: setup.size === "target" ? "Moving toward the target weight" : "Spending all the cash" };
  const risking = `Risking ${formatShare(setup.size.risk)} of ${formatMoney(account.equity, account.currency)} to a stop at ${formatPrice(wanted.stop)}`;
  return {
    ...wanted,
    why: wanted.ladder ? `${risking}, over ${wanted.ladder.rungs.length} rungs, the first` : risking,
  };
}

function checked({ candidate, account, rules }: BuyCase, order: Proposal, sizing: string[]): SizedBuy {
  const { findings, quantity, stop } = checkOrder({ order, account, quote: candidate.pricing, rules });
  return { order: { ...order, quantity, stop }, sizing, findings };
}

/** The strategy's size, halved for ACCUMULATE, cut to the caps, and put to the rulebook. */
export function sizedBuy(given: BuyCase, opening: Opening, isHalf: boolean): SizedBuy {
  const { candidate, account, rules } = given;
  const { symbol, step, pricing } = candidate;
  const rung = opening.next?.rung ?? 0;
  const blank: Proposal = {
    symbol,
    side: "buy",
    quantity: "0",
    limit: null,
    stop: null,
    step,
    strategy: opening.setup.strategy,
    byOwner: false,
    ladder: null,
    rung,
    accountId: account.id,
  };
  if (!pricing) return checked(given, blank, []);

  const allowed = floorTo(dec(pricing.price).times(LIMIT_ALLOWANCE), tickOf(pricing.price));
  const limit = Decimal.min(allowed, opening.next?.ladder.rungs[rung]?.price ?? allowed).toString();
  const { why, ...wanted } = strategySize(given, opening, pricing, limit);
  const order: Proposal = { ...blank, ...wanted, limit };
  const sizing = [
    `The limit is ${formatPrice(limit)}: ${allowed.equals(limit) ? `the quote of ${formatPrice(pricing.price)} plus 0.5%` : "the ladder's planned level"}.`,
    `${why} gives ${order.quantity}.`,
  ];
  if (isHalf && order.quantity !== "0") {
    order.quantity = Decimal.max(stepOf(order), floorTo(dec(order.quantity).dividedBy(2), stepOf(order))).toString();
    sizing.push(`ACCUMULATE takes half: ${order.quantity}.`);
  }
  if (!venueOf(account.broker).limitOnFraction && order.stop === null && !dec(step).isInteger()) {
    order.limit = null;
    sizing[0] = "It goes at market, as Robinhood takes no limit on a fraction of a share.";
  }
  const capped = sizeBuy({ order, account, quote: pricing, rules });
  if (capped?.binding) {
    sizing.push(`${capped.binding.code}: ${capped.binding.message}, and 98% of that buys ${capped.quantity}.`);
    order.quantity = capped.quantity;
  }
  const buy = checked(given, order, sizing);
  if (order.quantity !== "0") return buy;
  // A size of zero names what made it so, not the step that zero falls short of.
  const message = `No ${symbol} can be bought: ${capped?.binding?.message ?? "the strategy's size comes to less than one step"}.`;
  const others = buy.findings.filter(({ code }) => code !== "QUANTITY_STEP" && code !== capped?.binding?.code);
  return capped
    ? { ...buy, findings: [...others, { code: capped.binding?.code ?? "QUANTITY_STEP", outcome: "veto", message }] }
    : buy;
}

/** The risk manager can only shrink a buy or tighten its stop. Anything else that it asks for is ignored. */
export function withChanges(given: BuyCase, buy: SizedBuy, { quantity, stop }: Reply<"risk-manager">): SizedBuy {
  const order = { ...buy.order };
  const sizing = [...buy.sizing];
  if (quantity !== null && !dec(quantity).equals(order.quantity)) {
    const isSmaller = dec(quantity).lessThan(order.quantity);
    if (isSmaller) order.quantity = floorTo(quantity, stepOf(order)).toString();
    sizing.push(
      isSmaller
        ? `The risk manager cut it to ${order.quantity}.`
        : "The risk manager asked for more, which it cannot do.",
    );
  }
  if (stop !== null && !dec(stop).equals(order.stop ?? 0)) {
    const level = floorTo(stop, tickOf(stop));
    const isTighter =
      order.stop !== null &&
      !order.ladder &&
      level.greaterThan(order.stop) &&
      level.lessThan(given.candidate.pricing?.price ?? 0);
    if (isTighter) order.stop = level.toString();
    sizing.push(
      isTighter
        ? `The risk manager raised the stop to ${formatPrice(level)}.`
        : "The risk manager's stop was ignored: only a plain stop can be raised, and only to below the quote.",
    );
  }
  const again = checked(given, order, sizing);
  return { ...again, findings: [...buy.findings.filter(({ outcome }) => outcome !== "warn"), ...again.findings] };
}
