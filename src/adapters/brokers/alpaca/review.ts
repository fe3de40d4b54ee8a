import { dec } from "../../../domain/money/decimal.ts";
import type { OrderTerms } from "../../../domain/orders/order.ts";
import type { Review } from "../../../domain/orders/ticket.ts";
import { shellWord } from "../../../domain/text.ts";
import { phrase } from "../../../domain/words/phrase.ts";
import { theirSymbol } from "../us-symbols.ts";
import { type Client, isRefusal } from "./client.ts";
import * as replies from "./replies.ts";

/** Alpaca previews no order, so this is what its record of the asset says. */
export async function reviewOrder(client: Client, { symbol, side, quantity }: OrderTerms): Promise<Review | null> {
  const asset = await client
    .get(`/v2/assets/${encodeURIComponent(theirSymbol(symbol))}`, replies.asset)
    .catch((error: unknown) => {
      if (isRefusal(error, 404, 422)) return null;
      throw error;
    });
  const alert =
    !asset || asset.tradable === false || asset.status === "inactive"
      ? phrase("alpaca.notTraded", { symbol })
      : side === "buy" && asset.fractionable === false && !dec(quantity).isInteger()
        ? phrase("alpaca.wholeOnly", { symbol, key: shellWord(`assets.${symbol}.step`) })
        : null;
  return alert && { alerts: [alert], disclosure: null };
}
