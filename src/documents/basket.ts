import { isOpen } from "../domain/market/calendar.ts";
import type { DecimalText } from "../domain/money/decimal.ts";
import { formatMoney, formatShare, signed } from "../domain/money/format.ts";
import type { Basket } from "../domain/orders/basket.ts";
import type { Ticket } from "../domain/orders/ticket.ts";
import { bySpelling } from "../domain/trading/rank.ts";
import { venueOf } from "../domain/trading/venue.ts";
import type { Block, Cell } from "../domain/words/document.ts";
import { documentOf, labelled, paragraph, tableOf, toned } from "../domain/words/document.ts";
import type { Text } from "../domain/words/phrase.ts";
import { distinct, phrase } from "../domain/words/phrase.ts";
import { impactInWords } from "./impact.ts";
import { expiryInWords, moneyBadge, orderInWords, stopInWords, ticketCard } from "./ticket.ts";

type Row = [label: Text, value: Cell | null | false];

const ordersTable = (tickets: Ticket[]): Block =>
  tableOf(
    tickets,
    [phrase("basket.ordersLabel"), (ticket) => toned("strong", orderInWords(ticket))],
    [phrase("basket.amount"), ({ estimatedCost, currency }) => formatMoney(estimatedCost, currency), "numeric"],
  );

const weightsTable = ({ weights }: Basket): Block =>
  tableOf(
    weights,
    [phrase("orders.symbol"), ({ symbol }) => symbol],
    [phrase("basket.target"), ({ target }) => formatShare(target), "numeric"],
    [phrase("basket.before"), ({ before }) => formatShare(before), "numeric"],
    [phrase("basket.after"), ({ after }) => formatShare(after), "numeric"],
  );

function moneyRows({ currency, bought, sold, cashAfter, turnover, gains, tax, buyOnly, exchanges }: Basket): Row[] {
  const money = (amount: DecimalText): string => formatMoney(amount, currency);
  const changed = exchanges.map((change) =>
    phrase("basket.exchange", {
      from: formatMoney(change.amount, change.currency),
      to: formatMoney(change.toAmount, change.toCurrency),
    }),
  );
  return [
    [
      phrase("basket.totalsLabel"),
      phrase("basket.totals", { sold: money(sold), bought: money(bought), cash: money(cashAfter) }),
    ],
    ...changed.map((change): Row => [phrase("card.exchangeLabel"), change]),
    [phrase("basket.turnoverLabel"), turnover > 0 && phrase("basket.turnover", { share: formatShare(turnover) })],
    [
      phrase("card.gainLabel"),
      gains &&
        phrase("basket.gains", { shortTerm: signed(money(gains.shortTerm)), longTerm: signed(money(gains.longTerm)) }),
    ],
    [
      phrase("basket.taxLabel"),
      tax &&
        phrase("basket.tax", {
          amount: money(tax.amount),
          short: formatShare(tax.shortTermRate),
          long: formatShare(tax.longTermRate),
        }),
    ],
    [
      phrase("basket.buyOnlyLabel"),
      buyOnly && phrase("basket.buyOnly", { bought: money(buyOnly.bought), drift: formatShare(buyOnly.drift) }),
    ],
  ];
}

/** One card for all the tickets that one yes covers. */
export function basketCard(basket: Basket, tickets: Ticket[], broker: string): Block {
  const each = (label: Text, texts: (Text | null | undefined)[]): Row[] =>
    distinct(texts.flatMap((text) => text || [])).map((text) => [label, text]);
  const ofSymbol = ({ symbol }: Ticket, text: Text | null): Text | null =>
    text && phrase("common.labelled", { label: symbol, text });
  const isByHand = venueOf(broker).books === "owner";
  const [hasSells, hasBuys] = (["sell", "buy"] as const).map((side) => tickets.some((ticket) => ticket.side === side));
  const waits =
    !isByHand &&
    tickets.some(
      ({ side, type, createdAt, calendar }) =>
        side === "buy" && (hasSells || type === "market") && !isOpen(createdAt, calendar),
    );
  const warnings = [
    ...basket.warnings,
    ...tickets.flatMap((ticket) => ticket.warnings),
    waits ? phrase("basket.waitsForOpen") : null,
    tickets.length < basket.ticketIds.length ? phrase("basket.partial") : null,
  ];
  const [soonest] = tickets.toSorted((a, b) => bySpelling(a.expiresAt, b.expiresAt));
  const blocks = documentOf(
    ordersTable(tickets),
    isByHand ? paragraph(phrase("basket.byHand")) : hasSells && hasBuys && paragraph(phrase("basket.sellsFirst")),
    labelled(
      ...each(
        phrase("card.stopLabel"),
        tickets.map((ticket) => ofSymbol(ticket, ticket.stopBefore && stopInWords(ticket))),
      ),
    ),
    weightsTable(basket),
    labelled(
      ...moneyRows(basket),
      [phrase("risk.cardLabel"), impactInWords(basket.impact)],
      [phrase("card.whyLabel"), tickets[0]?.rationale ?? null],
      ...each(phrase("basket.adviceLabel"), basket.advice),
      ...each(phrase("card.warningLabel"), warnings),
      ...each(
        phrase("card.brokerLabel"),
        tickets.flatMap((ticket) => [
          ...(ticket.review?.alerts ?? []).map((alert) => ofSymbol(ticket, alert)),
          ticket.review?.disclosure,
        ]),
      ),
      [phrase("card.expiresLabel"), soonest ? expiryInWords(soonest) : null],
    ),
  );
  return { kind: "card", title: phrase("basket.title", { id: basket.id }), badge: moneyBadge(broker), blocks };
}

/** What one yes answers: a ticket, or a basket with its tickets. */
export interface Asking {
  id: string;
  basket: Basket | null;
  tickets: [Ticket, ...Ticket[]];
}

export function askingsOf(tickets: Ticket[], baskets: (Basket | null)[] = []): Asking[] {
  const askings = new Map<string, Asking>();
  for (const ticket of tickets) {
    const basket = baskets.find((each) => each?.id === ticket.basket) ?? null;
    const id = basket?.id ?? ticket.id;
    if (!askings.get(id)?.tickets.push(ticket)) askings.set(id, { id, basket, tickets: [ticket] });
  }
  return [...askings.values()];
}

export const askingCard = ({ basket, tickets }: Asking, broker: string): Block =>
  basket ? basketCard(basket, tickets, broker) : ticketCard(tickets[0], broker);

export const askingInWords = ({ id, basket, tickets }: Asking): Text =>
  basket ? phrase("basket.summary", { id, count: tickets.length }) : orderInWords(tickets[0]);
