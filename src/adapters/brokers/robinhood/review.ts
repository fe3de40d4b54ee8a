import { dec } from "../../../domain/money/decimal.ts";
import type { OrderTerms } from "../../../domain/orders/order.ts";
import type { Review } from "../../../domain/orders/ticket.ts";
import type { Text } from "../../../domain/words/phrase.ts";
import { phrase } from "../../../domain/words/phrase.ts";
import { theirSymbol } from "../us-symbols.ts";
import type { AgenticAccount } from "./agentic-account.ts";
import type { Client } from "./client.ts";
import type { Reply } from "./replies.ts";

export function orderArguments(account: string, order: OrderTerms): Record<string, string> {
  const { symbol, side, type, quantity, limit, stop, timeInForce } = order;
  return {
    account_number: account,
    symbol: theirSymbol(symbol),
    side,
    type: type === "stop" ? "stop_market" : type,
    quantity,
    time_in_force: timeInForce === "gtc" ? "gtc" : "gfd",
    market_hours: "regular_hours",
    ...(type === "limit" && limit !== null && { limit_price: limit }),
    ...(type === "stop" && stop !== null && { stop_price: stop }),
  };
}

/** "sharesCanSell" and "0E-8" read better as "shares can sell 0". */
function factOf(name: string, value: unknown): string {
  const { amount = value } = Object(value);
  const text = typeof amount === "string" ? amount.replace(/^0E-\d+$/, "0") : JSON.stringify(amount);
  return `${name.replace(/[A-Z]/g, " $&").replaceAll("_", " ").toLowerCase()} ${text}`;
}

/** The schema says `alert_type` and the server says `alertType`. The set of alerts is open, so none is left out. */
function checkAlerts({ alertType, alert_type, ...details }: Reply<"review_equity_order">["order_checks"]): Text[] {
  const type = alertType ?? alert_type;
  const facts = Object.entries(details)
    .flatMap(([name, value]): [string, unknown][] =>
      value && typeof value === "object" ? Object.entries(value) : [[name, value]],
    )
    .filter(([name]) => !/^instrument_?(id|symbol)$/i.test(name))
    .map(([name, value]) => factOf(name, value));
  if (!type && facts.length === 0) return [];
  const label = type ? String(type).slice(0, 100) : phrase("robinhood.alert");
  const alert = facts.length > 0 ? phrase("common.labelled", { label, text: facts.join(", ").slice(0, 500) }) : label;
  return [type === "EQUITY_MAX_SELL_SHARES_EXCEEDED" ? phrase("robinhood.heldByStop", { alert }) : alert];
}

async function tradabilityAlerts(client: Client, account: string, order: OrderTerms): Promise<Text[]> {
  const { symbol, side, quantity } = order;
  const asked = { account_number: account, symbols: [theirSymbol(symbol)] };
  const reply = await client.call("get_equity_tradability", asked).catch(() => null);
  if (!reply) return [phrase("robinhood.tradableUnknown", { symbol })];
  const [found] = reply.results;
  if (!found?.tradeable || found.state === "inactive") return [phrase("robinhood.notTraded", { symbol })];
  const allowed = side === "buy" ? ["tradable"] : ["tradable", "position_closing_only"];
  const barredIn = (found.account_type_tradabilities ?? []).flatMap((row) =>
    allowed.includes(row.account_type_tradability) ? [] : row.account_type,
  );
  const sessions = found.internal_halt_sessions;
  const isHalted = found.internal_halt_reason && (!sessions?.length || sessions.includes("regular_hours"));
  const wholeOnly = !dec(quantity).isInteger() && (found.fractional_tradability ?? "tradable") !== "tradable";
  return [
    ...(barredIn.length > 0 ? [phrase("robinhood.barred", { side, symbol, kinds: barredIn })] : []),
    ...(isHalted ? [phrase("robinhood.halted", { symbol, reason: found.internal_halt_reason ?? null })] : []),
    ...(wholeOnly ? [phrase("robinhood.wholeOnly", { symbol })] : []),
  ];
}

export async function reviewOrder(client: Client, agentic: AgenticAccount, order: OrderTerms): Promise<Review> {
  const account = await agentic.id();
  const [review, tradability] = await Promise.all([
    client.call("review_equity_order", orderArguments(account, order)),
    tradabilityAlerts(client, account, order),
  ]);
  const needsTap = review.customer_approval_required ?? (await agentic.inAppApproval().catch(() => null));
  const tap = needsTap === false ? [] : [phrase(needsTap ? "robinhood.secondTap" : "robinhood.tapUnknown")];
  return {
    alerts: [...checkAlerts(review.order_checks), ...tradability, ...tap],
    disclosure: review.market_data_disclosure ?? null,
  };
}
