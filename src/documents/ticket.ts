import { NEW_YORK } from "../domain/market/listing.ts";
import { dec } from "../domain/money/decimal.ts";
import { formatMoney, formatPrice, formatShare, signed } from "../domain/money/format.ts";
import type { Maybe } from "../domain/money/unknown.ts";
import { minus, shareOf } from "../domain/money/unknown.ts";
import type { Ticket } from "../domain/orders/ticket.ts";
import type { Trail } from "../domain/strategy/stops.ts";
import { readStop } from "../domain/strategy/stops.ts";
import { moneyKind } from "../domain/trading/venue.ts";
import type { Block, Cell } from "../domain/words/document.ts";
import { labelled, toned } from "../domain/words/document.ts";
import type { Text } from "../domain/words/phrase.ts";
import { phrase, sentences, termOf } from "../domain/words/phrase.ts";
import { moneyInWords } from "./figures.ts";
import { impactInWords } from "./impact.ts";

const SHOWN_LOTS = 8;

type Row = [label: Text, value: Cell | null | false];

export const moneyBadge = (broker: string): Cell =>
  toned(moneyKind(broker) === "real" ? "bad" : "muted", moneyInWords(broker));

/** The order in one line. A stop's ticket sells nothing now, and must not read as if it did. */
export function orderInWords(ticket: Ticket): Text {
  const { side, quantity, symbol, type, limit, stop } = ticket;
  if (type === "stop") return phrase("card.stopOrder", { quantity, symbol, stop: formatPrice(stop) });
  const terms = { side: termOf(side.toUpperCase()), quantity, symbol };
  return limit ? phrase("card.limitOrder", { ...terms, limit: formatPrice(limit) }) : phrase("card.marketOrder", terms);
}

function stopOfBuy({ symbol, quantity, limit, quote, stop, stopBefore, stopCovers }: Ticket): Text {
  const level = stop ?? stopBefore;
  if (!level) return phrase("card.noStop");
  const covers = stopCovers ?? quantity;
  const about = {
    stop: formatPrice(level),
    depth: formatShare(minus(1, shareOf(level, limit ?? quote))),
    covers,
    symbol,
  };
  return sentences(
    dec(covers).greaterThan(quantity) ? phrase("card.stopAll", about) : phrase("card.stop", about),
    stopBefore && !dec(stopBefore).equals(level) && phrase("card.stopMoves", { before: formatPrice(stopBefore) }),
  );
}

/** What approving does to the holding's stop. */
export function stopInWords(ticket: Ticket): Text | null {
  const { side, type, symbol, stopBefore, stopCovers } = ticket;
  if (side === "buy") return stopOfBuy(ticket);
  const before = stopBefore ? formatPrice(stopBefore) : null;
  if (type === "stop") return sentences(before && phrase("card.stopMoves", { before }), phrase("card.nothingSold"));
  if (!before) return null;
  return sentences(
    Number(stopCovers) > 0
      ? phrase("card.stopStays", { before, covers: stopCovers, symbol })
      : phrase("card.stopEnds", { before }),
    type === "limit" && phrase("card.bareInLimit"),
  );
}

function trailInWords({ text, params }: Trail): Text {
  const values = Object.entries(params).map(([name, value]) => `${name} = ${value}`);
  const rule = values.length > 0 ? `${text} (${values.join(", ")})` : text;
  return phrase("below" in readStop("trail", text, params) ? "card.trailShare" : "card.trailLevel", { rule });
}

/** All that approving sets in motion comes first. */
function leadRows(ticket: Ticket): Row[] {
  const { side, type, symbol, currency, atRisk, exchange, ladder, weightAfter } = ticket;
  const money = (amount: Maybe): Text | null => amount && formatMoney(amount, currency);
  const lasts = phrase(ticket.timeInForce === "gtc" ? "card.untilCancelled" : "card.forTheDay");
  const last = ticket.quote && formatPrice(ticket.quote);
  const rungs = ladder?.rungs.map(({ quantity, price }) =>
    phrase("card.rung", { quantity, price: formatPrice(price) }),
  );
  const amount = money(ticket.estimatedCost);
  const cost =
    weightAfter === null
      ? phrase("card.about", { amount })
      : phrase("card.aboutLeaving", { amount, symbol, weight: formatShare(weightAfter) });
  return [
    [phrase("card.orderLabel"), toned("strong", phrase("card.order", { order: orderInWords(ticket), lasts, last }))],
    [phrase("card.stopLabel"), stopInWords(ticket)],
    [phrase("card.trailLabel"), ticket.trail !== undefined && trailInWords(ticket.trail)],
    [phrase("card.atRiskLabel"), atRisk !== null && phrase("card.atRisk", { amount: money(atRisk) })],
    [phrase("card.ladderLabel"), rungs !== undefined && phrase("card.ladder", { rung: ticket.rung + 1, rungs })],
    [
      phrase("card.exchangeLabel"),
      exchange &&
        phrase("card.exchange", {
          from: formatMoney(exchange.amount, exchange.currency),
          to: money(exchange.toAmount),
          rate: exchange.rate,
        }),
    ],
    [phrase(side === "buy" ? "card.costLabel" : type === "stop" ? "card.ifHitLabel" : "card.proceedsLabel"), cost],
  ];
}

function saleRows({ sale, currency }: Ticket): Row[] {
  if (!sale) return [];
  const lots: Text[] = sale.lots
    .slice(0, SHOWN_LOTS)
    .map(({ quantity, acquired, daysHeld, daysToLongTerm, gain }) =>
      phrase("card.lot", { quantity, acquired, gain: signed(formatMoney(gain)), held: daysHeld, toGo: daysToLongTerm }),
    );
  if (sale.lots.length > SHOWN_LOTS) lots.push(phrase("card.moreLots", { count: sale.lots.length - SHOWN_LOTS }));
  return [
    [
      phrase("card.gainLabel"),
      phrase("card.gain", {
        gain: signed(formatMoney(sale.gain, currency)),
        method: sale.named ? phrase("lots.named") : termOf(sale.method),
      }),
    ],
    ...lots.map((lot): Row => [phrase("card.lotLabel"), lot]),
  ];
}

export const expiryInWords = ({ expiresAt, timeInForce }: Ticket): Text =>
  phrase(timeInForce === "gtc" ? "card.expiresUnlessApproved" : "card.expires", {
    time: new Date(expiresAt).toLocaleString("sv-SE", { timeZone: NEW_YORK, dateStyle: "short", timeStyle: "short" }),
  });

/** The preview card: all that the owner is asked to say yes to. Every connector shows this one. */
export function ticketCard(ticket: Ticket, broker: string): Block {
  const each = (label: Text, cells: (Cell | null | undefined)[]): Row[] => cells.map((cell) => [label, cell ?? null]);
  const rows = labelled(
    ...leadRows(ticket),
    [phrase("risk.cardLabel"), impactInWords(ticket.impact)],
    ...saleRows(ticket),
    [phrase("card.strategyLabel"), ticket.strategy],
    [phrase("card.whyLabel"), ticket.rationale],
    ...each(phrase("card.dissentLabel"), ticket.dissent),
    ...each(
      phrase("card.warningLabel"),
      ticket.warnings.map((warning) => toned("warn", warning)),
    ),
    ...each(phrase("card.brokerLabel"), [...(ticket.review?.alerts ?? []), ticket.review?.disclosure]),
    [phrase("card.expiresLabel"), expiryInWords(ticket)],
  );
  return { kind: "card", title: phrase("card.title", { id: ticket.id }), badge: moneyBadge(broker), blocks: [rows] };
}
