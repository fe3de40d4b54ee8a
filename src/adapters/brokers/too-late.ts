import type { Clock } from "../../desk/ports/clock.ts";
import { refused } from "../../domain/errors.ts";
import { sendingEnds } from "../../domain/orders/activity.ts";
import type { Order } from "../../domain/orders/order.ts";
import { phrase } from "../../domain/words/phrase.ts";

const CODE = "TICKET_EXPIRED";

/** Call it before each try. A broker can keep an order waiting past the close, and it would then trade on another day. */
export function refuseIfLate(order: Order | undefined, clock: Pick<Clock, "now">): void {
  if (order && order.type !== "stop" && clock.now() >= sendingEnds(order)) throw refused(CODE, phrase("order.tooLate"));
}

export const wasTooLate = (error: unknown): boolean => Object(error).code === CODE;
