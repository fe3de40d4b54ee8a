import { status } from "../../src/desk/account/status.ts";
import { callFresh } from "../../src/desk/account/sync-account.ts";
import { orders } from "../../src/desk/orders/orders.ts";
import { spoken } from "../../src/domain/words/phrase.ts";

/** As the commands give them: a sync, then the look. */
export const freshStatus = async (desk) => spoken(await callFresh(status, desk, {}));
export const freshOrders = async (desk) => spoken(await callFresh(orders, desk, {}));
