import type { Status } from "../../desk/account/status-of.ts";
import type { Booked } from "../../desk/books/book.ts";
import {
  answerBlocks,
  asideBlocks,
  explanationDocument,
  passedOverBlocks,
  verdictBlocks,
} from "../../documents/run.ts";
import { ticketCard } from "../../documents/ticket.ts";
import type { RunReport } from "../../domain/committee/results/report.ts";
import { dec } from "../../domain/money/decimal.ts";
import { formatMoney, formatPrice, formatShare, signed } from "../../domain/money/format.ts";
import type { Maybe } from "../../domain/money/unknown.ts";
import type { Order } from "../../domain/orders/order.ts";
import type { Ticket } from "../../domain/orders/ticket.ts";
import type { Rules } from "../../domain/settings/rules.ts";
import type { Settings } from "../../domain/settings/settings.ts";
import type { Strategy } from "../../domain/strategy/strategy.ts";
import { moneyKind } from "../../domain/trading/venue.ts";
import { CHINESE } from "../../domain/words/chinese.ts";
import { documentOf } from "../../domain/words/document.ts";
import { ENGLISH } from "../../domain/words/english.ts";
import type { Spoken, Voice } from "../../domain/words/phrase.ts";
import { textOf } from "../../domain/words/phrase.ts";
import { plainText } from "../../domain/words/plain.ts";
import { chinese } from "./chinese.ts";
import { english, type Wording } from "./english.ts";

export const wordingFor = ({ language }: Settings): Wording =>
  /^(?:zh|cn)(?:$|[-_])|chinese|mandarin|中文|[汉漢][语語]/i.test(language) ? chinese : english;

type Part = string | false | null | undefined;

export const lines = (...parts: Part[]): string => parts.filter(Boolean).join("\n");

export const paragraphs = (...parts: Part[]): string => parts.filter(Boolean).join("\n\n");

/** A model's words stay on their own line, so that they cannot pass for one of ours. */
const row = (words: Wording, label: string, text: Part): Part => text && words.row(label, text.replace(/\s+/g, " "));

const cashText = (cash: Record<string, string>): string =>
  Object.entries(cash)
    .map(([currency, amount]) => formatMoney(amount, currency))
    .join(" · ");

export function balanceText(words: Wording, status: Spoken<Status>): string {
  const { labels } = words;
  const money = (amount: Maybe): string => (amount === null ? labels.unknown : formatMoney(amount, status.currency));
  const holdings = status.positions.map(
    ({ symbol, quantity, price, currency, baseValue, unrealizedGain, stop, protection }) => {
      const guard = protection === "unprotected" ? labels.unprotected : stop && `${labels.stop} ${formatPrice(stop)}`;
      const worth =
        price === null
          ? labels.unknown
          : `${formatPrice(price)}${currency === status.currency ? "" : ` ${currency}`} = ${money(baseValue)} (${signed(money(unrealizedGain))})`;
      return `${symbol} ${quantity} × ${worth}${guard ? ` · ${guard}` : ""}`;
    },
  );
  return paragraphs(
    status.halted && words.halted(status.halted),
    lines(
      row(words, labels.equity, `${money(status.equity)} · ${words.money[moneyKind(status.broker)]}`),
      row(words, labels.cash, cashText(status.cash)),
      row(words, labels.today, signed(money(status.dayGain))),
      row(words, labels.unrealized, signed(money(status.unrealizedGain))),
      row(words, labels.realized, signed(money(status.realizedGain))),
    ),
    lines(...holdings),
    lines(...status.warnings.map((warning) => row(words, labels.warning, warning))),
  );
}

export const bookedText = (words: Wording, { entry, repeated, cash, warnings }: Booked): string =>
  lines(
    words.entry(entry),
    repeated && words.alreadyBooked,
    row(words, words.labels.cash, cashText(cash)),
    ...warnings.map((warning) => row(words, words.labels.warning, warning)),
  );

export const voiceOf = (words: Wording): Voice => ({ catalogue: words === chinese ? CHINESE : ENGLISH, flags: "" });

export const ticketText = (words: Wording, ticket: Ticket, broker: string): string =>
  lines(plainText([ticketCard(ticket, broker)], voiceOf(words)), words.approveAt(ticket.id));

/** An approved ticket on a manual desk, with the command that books what is left of it. */
export const toPlaceText = (words: Wording, order: Order): string =>
  lines(
    words.row(`${words.labels.ticket} ${order.ticketId}`, words.terms(order)),
    words.yoursToPlace,
    `/done ${order.ticketId} ${dec(order.quantity).minus(order.filled)} ${words.term("PRICE")}`,
  );

export function strategyText(words: Wording, { caps, targets, problem }: Rules, strategies: Strategy[]): string {
  const { labels } = words;
  const capRows = Object.entries(words.caps).map(([name, label]) => {
    const cap = caps && Reflect.get(caps, name);
    return row(words, label, typeof cap === "string" ? formatShare(cap, 2) : String(cap));
  });
  return paragraphs(
    caps ? lines(labels.caps, ...capRows) : row(words, labels.warning, problem && textOf(problem)),
    targets.length > 0 &&
      lines(labels.targets, ...targets.map(({ symbol, weight }) => row(words, symbol, formatShare(weight, 2)))),
    lines(labels.strategies, ...strategies.map(({ name, about }) => row(words, name, about) || name)),
  );
}

/** Its tickets come as notices of their own. */
export const runText = (words: Wording, report: RunReport): string =>
  lines(
    plainText(
      documentOf(answerBlocks(report), verdictBlocks(report), asideBlocks(report), passedOverBlocks(report)),
      voiceOf(words),
    ),
    `/explain ${report.runId}`,
  );

export const explanationText = (words: Wording, report: RunReport, only?: string): string =>
  plainText(explanationDocument(report, only), voiceOf(words));
