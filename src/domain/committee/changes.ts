import { dec, floorTo, tickOf } from "../money/decimal.ts";
import { formatPrice } from "../money/format.ts";
import type { Buying, SizedBuy } from "../trading/size.ts";
import { checkedBuy, stepOf } from "../trading/size.ts";
import { phrase } from "../words/phrase.ts";
import type { Reply } from "./roles/registry.ts";

/** The risk manager can only shrink a buy or tighten its stop. Anything else that it asks for is ignored. */
export function withChanges(given: Buying, buy: SizedBuy, { quantity, stop }: Reply<"risk-manager">): SizedBuy {
  const order = { ...buy.order };
  const steps = buy.steps();
  if (quantity !== null && !dec(quantity).equals(order.quantity)) {
    const isSmaller = dec(quantity).lessThan(order.quantity);
    if (isSmaller) order.quantity = floorTo(quantity, stepOf(order)).toString();
    steps.push(isSmaller ? phrase("size.cut", { quantity: order.quantity }) : phrase("size.notRaised"));
  }
  if (stop !== null && !dec(stop).equals(order.stop ?? 0)) {
    const level = floorTo(stop, tickOf(stop));
    const isTighter =
      order.stop !== null && !order.ladder && level.greaterThan(order.stop) && level.lessThan(given.quote?.price ?? 0);
    if (isTighter) order.stop = level.toString();
    steps.push(isTighter ? phrase("size.stopRaised", { stop: formatPrice(level) }) : phrase("size.stopIgnored"));
  }
  const again = checkedBuy(given, { ...buy, order, steps: () => steps });
  return { ...again, findings: [...buy.findings.filter(({ outcome }) => outcome !== "warn"), ...again.findings] };
}
