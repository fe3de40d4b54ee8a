import { Decimal, dec, floorTo, priceOf } from "../money/decimal.ts";
import type { BasketReason } from "../orders/basket.ts";
import { proposalOf } from "../rulebook/finding.ts";
import { checkOrder, stopsBasket } from "../rulebook/rulebook.ts";
import { dayOf } from "../time.ts";
import { accountAt } from "./buying.ts";
import type { PlanBooks } from "./keeper.ts";
import { bookBuy, bookSale, type Lane, type Portfolio, priceAt } from "./portfolio.ts";

/** Adds an order to the day's basket, which counts as one of the day's orders. */
export function noteOrder(
  portfolio: Portfolio,
  why: BasketReason,
  { market: { symbol } }: Lane,
  side: "buy" | "sell",
  quantity: Decimal,
  price: Decimal,
): void {
  const [date, order] = [
    dayOf(portfolio.day),
    { symbol, side, quantity: quantity.toString(), price: price.toString() },
  ];
  const last = portfolio.baskets.at(-1);
  if (last?.date === date && last.why === why) return void last.orders.push(order);
  portfolio.baskets.push({ date, why, orders: [order] });
  portfolio.ordersToday++;
}

/** A plan's side of the exact books. `lanes` are its symbols', in order. */
export function planBooksOf(portfolio: Portfolio, lanes: Lane[], strategy: string): PlanBooks {
  const others = portfolio.lanes.filter(({ isPlanned }) => !isPlanned);
  const laneAt = (place: number): Lane => lanes[place] as Lane; // The keeper has one place for each.
  return {
    sharesOf: (place) => lanes[place]?.position?.shares ?? 0,
    cash: () => portfolio.cash.toNumber() - portfolio.incomeToday,
    elsewhere: (moment) =>
      others.reduce((worth, lane) => worth + (lane.position ? lane.position.shares * priceAt(lane, moment) : 0), 0),
    // The moves already keep to the weights and the buffer, so the rulebook is asked only whether it lets anything be bought.
    allows(place, price) {
      const lane = laneAt(place);
      const { symbol, step } = lane.market;
      const account = accountAt(portfolio, lane);
      const ruling = checkOrder({
        order: proposalOf(account, { symbol, side: "buy", quantity: step, strategy, basket: strategy }),
        account,
        quote: { price: priceOf(price).toString(), ask: null, rate: "1", stale: false },
        rules: portfolio.rules,
      });
      const codes = ruling.findings.filter(stopsBasket).map(({ code }) => code);
      if (codes.length > 0) portfolio.vetoes.push({ date: account.day, symbol, codes });
      return codes.length === 0;
    },
    buy(place, steps, fill, why) {
      const lane = laneAt(place);
      const { step } = lane.market;
      const price = priceOf(fill);
      let quantity = dec(step).times(steps);
      // The count was made in floats, and the last cent is not theirs to spend.
      const cash = portfolio.cash.minus(portfolio.terms.commission);
      if (price.times(quantity).greaterThan(cash)) quantity = floorTo(cash.dividedBy(price), step);
      if (!quantity.greaterThan(0)) return;
      bookBuy(portfolio, lane, price, { quantity: quantity.toString(), stop: null, ladder: null, strategy });
      noteOrder(portfolio, why, lane, "buy", quantity, price);
    },
    sell(place, steps, fill, why) {
      const lane = laneAt(place);
      if (!lane.position) return;
      const [price, quantity] = [
        priceOf(fill),
        Decimal.min(lane.position.quantity, dec(lane.market.step).times(steps)),
      ];
      bookSale(portfolio, lane, lane.position, price, "plan", quantity);
      noteOrder(portfolio, why, lane, "sell", quantity, price);
    },
  };
}
