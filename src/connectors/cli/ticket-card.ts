import { formatMoney, formatPrice, formatShare, signed } from "../../domain/money/format.ts";
import { shareOf } from "../../domain/money/unknown.ts";
import type { Ticket } from "../../domain/orders/ticket.ts";
import type { Finding } from "../../domain/rulebook/finding.ts";
import { plural } from "../../domain/text.ts";
import { moneyKind } from "../../domain/trading/venue.ts";
import { bold, box, dim, hanging, red, screenWidth, yellow } from "../../terminal/layout.ts";

type Row = [label: string, text: string];

export const MONEY_WORDS: Record<ReturnType<typeof moneyKind>, string> = {
  paper: "paper money",
  manual: "hand-kept books",
  real: "REAL MONEY",
};

const newYork = (at: string): string =>
  `${new Date(at).toLocaleString("sv-SE", { timeZone: "America/New_York", dateStyle: "short", timeStyle: "short" })} New York`;

function orderRows(ticket: Ticket): Row[] {
  const { side, quantity, symbol, type, limit, stop, currency, exchange, ladder } = ticket;
  const how = {
    market: "at market",
    limit: `at limit ${formatPrice(limit)}`,
    stop: `on a stop at ${formatPrice(stop)}`,
  }[type];
  const lasts = ticket.timeInForce === "gtc" ? "until cancelled" : "for the day";
  const depth = shareOf(stop, limit ?? ticket.quote);
  const rows: (Row | false | null)[] = [
    [
      "Order",
      `${bold(`${side.toUpperCase()} ${quantity} ${symbol}`)} ${how}, ${lasts} (last price ${formatPrice(ticket.quote)})`,
    ],
    side === "buy" && [
      "Stop",
      stop
        ? `${formatPrice(stop)}${depth ? `, ${formatShare(1 - depth)} below the entry` : ""}`
        : "none: a target asset",
    ],
    [
      side === "buy" ? "Cost" : "Proceeds",
      `about ${formatMoney(ticket.estimatedCost, currency)}${ticket.weightAfter === null ? "" : `, leaving ${symbol} at ${formatShare(ticket.weightAfter)} of equity`}`,
    ],
    ticket.atRisk !== null && [
      "At risk",
      `${formatMoney(ticket.atRisk, currency)} down to the stop; a gap can cost more`,
    ],
    exchange && [
      "Exchange",
      `${formatMoney(exchange.amount, exchange.currency)} into ${formatMoney(exchange.toAmount, currency)} at ${exchange.rate}`,
    ],
    ladder && [
      "Ladder",
      `rung ${ticket.rung + 1} of ${ladder.rungs.map((rung) => `${rung.quantity} at ${formatPrice(rung.price)}`).join(", then ")}`,
    ],
  ];
  return rows.filter((row) => Array.isArray(row));
}

const SHOWN_LOTS = 8;

function saleRows({ sale, currency }: Ticket): Row[] {
  if (!sale) return [];
  const lots = sale.lots.slice(0, SHOWN_LOTS).map(({ quantity, acquired, daysHeld, daysToLongTerm, gain }): Row => {
    const term = daysToLongTerm === 0 ? "long-term" : `long-term in ${plural(daysToLongTerm, "day")}`;
    return [
      "Lot",
      `${quantity} from ${acquired}: ${signed(formatMoney(gain))}, held ${plural(daysHeld, "day")}, ${term}`,
    ];
  });
  const more: Row[] = sale.lots.length > SHOWN_LOTS ? [["Lot", `and ${sale.lots.length - SHOWN_LOTS} more`]] : [];
  return [
    ["Gain", `${signed(formatMoney(sale.gain, currency))} by ${sale.method} lots. This is no tax advice.`],
    ...lots,
    ...more,
  ];
}

/** The preview card: all that the owner is asked to say yes to. */
export function ticketCard(ticket: Ticket, broker: string, width = screenWidth()): string {
  const each = (label: string, texts: (string | null | undefined)[]): Row[] =>
    texts.flatMap((text): Row[] => (text ? [[label, text]] : []));
  const rows = [
    ...orderRows(ticket),
    ...saleRows(ticket),
    ...each("Strategy", [ticket.strategy]),
    ...each("Why", [ticket.rationale]),
    ...each("Dissent", ticket.dissent),
    ...each("Warning", ticket.warnings),
    ...each("Broker", [...(ticket.review?.alerts ?? []), ticket.review?.disclosure]),
    ...each("Expires", [
      `${newYork(ticket.expiresAt)}${ticket.timeInForce === "gtc" ? ", unless approved by then" : ""}`,
    ]),
  ];
  const lines = rows.flatMap(([label, text], index) => {
    const lead = (label === rows[index - 1]?.[0] ? "" : label).padEnd(10);
    return hanging(label === "Warning" ? yellow(lead) : dim(lead), text, width - 4).split("\n");
  });
  return box(
    `${bold(`Ticket ${ticket.id}`)} ${dim("·")} ${(moneyKind(broker) === "real" ? red : dim)(MONEY_WORDS[moneyKind(broker)])}`,
    lines,
  );
}

export const findingLines = (findings: Finding[]): string =>
  findings
    .map(({ code, outcome, message }) => hanging(`${(outcome === "veto" ? red : yellow)(code)}  `, message))
    .join("\n");
