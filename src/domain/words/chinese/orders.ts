import type { orders as english } from "../english/orders.ts";

export const orders: Record<keyof typeof english, string> = {
  "order.notListed": "{broker} 只交易美国股票和基金，{symbol} 不在其中。",
  "order.tooFine": "{broker} 的股数最多保留 {places} 位小数。",
  "order.limitOnFraction": "{broker} 不接受碎股限价单。请使用整数股，或去掉 --limit。",
};
