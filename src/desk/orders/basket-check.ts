import type { Decimal, Numeric } from "../../domain/money/decimal.ts";
import { dec } from "../../domain/money/decimal.ts";
import type { Instrument } from "../../domain/orders/draft-ticket.ts";
import type { Account } from "../../domain/rulebook/account.ts";
import { withBuy, withSale } from "../../domain/rulebook/account.ts";
import type { Pricing, Proposal } from "../../domain/rulebook/finding.ts";
import { type Ruling, stopsBasket } from "../../domain/rulebook/rulebook.ts";
import type { Desk } from "../desk.ts";

/** What an order at market is allowed to slip at a broker, so that its fill stays within the cash. */
const BROKER_SLIPPAGE = "0.005";

export function slippageAt({ venue, settings }: Pick<Desk, "venue" | "settings">): Decimal {
  if (venue.books === "desk") return dec(settings.broker.slippageBps).dividedBy(10_000);
  return dec(venue.books === "broker" ? BROKER_SLIPPAGE : 0);
}

/** A basket's buy spends cash to the last cent of its room, so it is valued at what it may fill at. */
export const atWorst = (desk: Desk, pricing: Pricing | null): Pricing | null =>
  pricing && {
    ...pricing,
    ask: slippageAt(desk)
      .plus(1)
      .times(pricing.ask ?? pricing.price)
      .toString(),
  };

/** The account once one order of a basket has gone through. The basket counts once among the day's orders. */
export function afterOrder(
  desk: Desk,
  account: Account,
  { symbol, side, quantity, limit }: Proposal,
  { pricing, sellFee }: Instrument,
): Account {
  const worth = (price: Numeric | null | undefined): string =>
    dec(price ?? 0)
      .times(quantity)
      .times(pricing?.rate ?? 0)
      .toString();
  if (side === "sell")
    return withSale(
      account,
      symbol,
      worth(
        dec(1)
          .minus(slippageAt(desk))
          .minus(sellFee)
          .times(pricing?.price ?? 0),
      ),
    );
  return {
    ...withBuy(account, symbol, quantity, worth(limit ?? atWorst(desk, pricing)?.ask)),
    ordersToday: account.ordersToday,
  };
}

export const isOutOfRoom = ({ findings }: Ruling): boolean => !findings.some(stopsBasket);
