import type { Placement } from "../../../desk/ports/broker.ts";
import type { Clock } from "../../../desk/ports/clock.ts";
import { causeOf, refused } from "../../../domain/errors.ts";
import { dec } from "../../../domain/money/decimal.ts";
import { formatMoney } from "../../../domain/money/format.ts";
import type { Order } from "../../../domain/orders/order.ts";
import { phrase } from "../../../domain/words/phrase.ts";
import { wasTooLate } from "../too-late.ts";
import { isListed, theirSymbol } from "../us-symbols.ts";
import { readPositions, signedQuantity, spendable } from "./account.ts";
import { type Client, isRefusal, Refusal } from "./client.ts";
import { orderWithClientId } from "./order-list.ts";
import * as replies from "./replies.ts";

/** For a moment after a cancel or a fill, Alpaca may still count the shares as held or the other order as open. */
const [SELL_TRIES, SELL_AGAIN_MS] = [3, 1000];

function bodyOf({ id, symbol, side, type, quantity, limit, stop, stopLoss, timeInForce }: Order): object {
  // An attached stop lasts as long as its buy may, and a buy at market does not rest.
  const lasts = stopLoss && type === "market" ? "gtc" : timeInForce;
  return {
    client_order_id: id,
    symbol: theirSymbol(symbol),
    side,
    type,
    qty: quantity,
    time_in_force: dec(quantity).isInteger() ? lasts : "day",
    ...(type === "limit" && { limit_price: limit }),
    ...(type === "stop" && { stop_price: stop }),
    ...(stopLoss && { order_class: "oto", stop_loss: { stop_price: stopLoss } }),
    // Without it, a sell of shares that have gone would open a short.
    ...(side === "sell" && { position_intent: "sell_to_close" }),
  };
}

interface Line {
  client: Client;
  clock: Clock;
  account(): Promise<replies.AccountRow>;
}

/** Alpaca would lend the cash, or the shares, without a word. */
async function refuseToBorrow(
  { client, account }: Line,
  { symbol, side, quantity, limit, quote }: Order,
): Promise<void> {
  if (side === "sell") {
    const held = (await readPositions(client)).find((row) => row.symbol === symbol);
    if (held && signedQuantity(held).greaterThanOrEqualTo(quantity)) return;
    throw refused(
      "OVERSELL",
      phrase("alpaca.wouldShort", { symbol, held: held ? signedQuantity(held).toString() : "0" }),
    );
  }
  if (!isListed(symbol)) throw refused("NOT_TRADABLE", phrase("order.notListed", { broker: "Alpaca", symbol }));
  const own = spendable(await account());
  if (
    own === null ||
    dec(limit ?? quote ?? 0)
      .times(quantity)
      .greaterThan(own)
  )
    throw refused("UNFUNDED", phrase("alpaca.wouldBorrow", { cash: own && formatMoney(own, "USD") }));
}

/** One code covers most bad input, so only the words tell a repeated id. */
const isRepeat = (error: unknown): boolean =>
  isRefusal(error, 409) || (error instanceof Refusal && /unique|duplicate|already (?:exist|use)/i.test(error.detail));

const isClearNo = (error: unknown): boolean =>
  wasTooLate(error) || (isRefusal(error, 400, 401, 403, 404, 422, 429) && !isRepeat(error));

async function post({ client, clock }: Line, order: Order): Promise<replies.OrderRow> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await client.post("/v2/orders", replies.order, bodyOf(order), order);
    } catch (error) {
      if (order.side === "buy" || attempt >= SELL_TRIES || !isRefusal(error, 403)) throw error;
      await clock.sleep(SELL_AGAIN_MS);
    }
  }
}

/** Whatever goes wrong, an order that Alpaca has under our id is accepted. Not finding one proves nothing. */
export async function placeOrder(line: Line, order: Order, again: boolean): Promise<Placement> {
  const existing = async (): Promise<Placement | null> => {
    const found = await orderWithClientId(line.client, order.id).catch(() => null);
    return found && { outcome: "accepted", brokerId: found.id };
  };
  const earlier = again && (await existing());
  if (earlier) return earlier;
  try {
    await refuseToBorrow(line, order);
  } catch (error) {
    return (await existing()) ?? { outcome: "rejected", reason: phrase("alpaca.notSent", { cause: causeOf(error) }) };
  }
  try {
    return { outcome: "accepted", brokerId: (await post(line, order)).id };
  } catch (error) {
    const reason = isRepeat(error) ? phrase("alpaca.earlierTry") : causeOf(error);
    return (await existing()) ?? { outcome: isClearNo(error) ? "rejected" : "in-doubt", reason };
  }
}
