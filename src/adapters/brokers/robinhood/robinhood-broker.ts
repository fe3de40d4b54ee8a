import type { Broker, Placement } from "../../../desk/ports/broker.ts";
import { causeOf, DeskError, failed } from "../../../domain/errors.ts";
import type { Order } from "../../../domain/orders/order.ts";
import type { Text } from "../../../domain/words/phrase.ts";
import { phrase } from "../../../domain/words/phrase.ts";
import { wasTooLate } from "../too-late.ts";
import { isListed } from "../us-symbols.ts";
import type { AgenticAccount } from "./agentic-account.ts";
import { type Client, ToolRefusal } from "./client.ts";
import { activityOf } from "./order-reports.ts";
import { orderArguments, reviewOrder } from "./review.ts";

const inDoubt = (reason: Text): Placement => ({ outcome: "in-doubt", reason });

/** Only a clear no is a rejection. A time-out, a server's error or words we do not know leave room for an order. */
function failureOf(error: unknown): Placement {
  const reason = causeOf(error);
  if (wasTooLate(error) || (error instanceof DeskError && error.code === "LOGIN_NEEDED"))
    return { outcome: "rejected", reason };
  if (!(error instanceof ToolRefusal)) return inDoubt(reason);
  if (error.status === 409) return inDoubt(phrase("robinhood.earlierTry"));
  return error.isClearNo ? { outcome: "rejected", reason } : inDoubt(reason);
}

export function robinhoodBroker(client: Client, account: AgenticAccount): Broker {
  async function send(order: Order, id: string, again: boolean): Promise<Placement> {
    // Under another spelling, its fill would be booked apart from its ticket, and get no stop.
    if (order.side === "buy" && !isListed(order.symbol))
      return { outcome: "rejected", reason: phrase("robinhood.notUs", { symbol: order.symbol }) };
    // Nobody knows whether a request that waits in the app uses up its ref_id, so a repeat could make a second one.
    if (again && (await account.inAppApproval())) return inDoubt(phrase("robinhood.mayWait"));
    const placed = await client.call("place_equity_order", { ...orderArguments(id, order), ref_id: order.id }, order);
    if (placed.order) return { outcome: "accepted", brokerId: placed.order.id };
    if (placed.approval) return { outcome: "held", approvalId: placed.approval.approval_id };
    return inDoubt(phrase("robinhood.neither"));
  }

  return {
    account: async () => ({ id: await account.id(), buyingPower: (await account.statement()).buyingPower }),
    review: (order) => reviewOrder(client, account, order),
    place: (order, again = false) =>
      account.id().then(
        (id) => send(order, id, again).catch(failureOf),
        (error: unknown) => ({ outcome: "rejected", reason: phrase("robinhood.notSent", { cause: causeOf(error) }) }),
      ),
    async cancel({ id, brokerId }) {
      if (!brokerId) throw failed("NOT_AT_BROKER", phrase("robinhood.declineThere", { id: id.slice(0, 8) }));
      const reply = await client.call("cancel_equity_order", {
        account_number: await account.id(),
        order_id: brokerId,
      });
      if (!reply.accepted) throw failed("BROKER_REFUSED", phrase("robinhood.cancelRefused"));
    },
    async activity(since) {
      const pages = await client.pages("get_equity_orders", {
        account_number: await account.id(),
        created_at_gte: since,
      });
      // Null is an empty list only on the last page. Before it, orders are missing.
      return activityOf(pages.flatMap(({ orders, next }) => orders ?? (next ? [null] : [])));
    },
  };
}
