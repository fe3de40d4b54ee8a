import type { Status } from "../../desk/account/status-of.ts";
import type { Booked } from "../../desk/books/book.ts";
import { explainCandidate, explainRest, type Passage } from "../../domain/committee/results/explanation.ts";
import type { RunReport } from "../../domain/committee/results/report.ts";
import { dec } from "../../domain/money/decimal.ts";
import { formatMoney, formatPrice, formatShare, signed } from "../../domain/money/format.ts";
import type { Maybe } from "../../domain/money/unknown.ts";
import type { Order } from "../../domain/orders/order.ts";
import type { Ticket } from "../../domain/orders/ticket.ts";
import { localTime } from "../../domain/schedule/slots.ts";
import type { Rules } from "../../domain/settings/rules.ts";
import type { Settings } from "../../domain/settings/settings.ts";
import type { Strategy } from "../../domain/strategy/strategy.ts";
import { moneyKind } from "../../domain/trading/venue.ts";
import type { Spoken } from "../../domain/words/phrase.ts";
import { textOf } from "../../domain/words/phrase.ts";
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

export function ticketText(words: Wording, ticket: Ticket, broker: string): string {
  const { labels } = words;
  const money = (amount: Maybe): Part => amount && formatMoney(amount, ticket.currency);
  const isBuy = ticket.side === "buy";
  const { exchange } = ticket;
  return lines(
    `${labels.ticket} ${ticket.id} · ${words.money[moneyKind(broker)]}`,
    words.terms(ticket),
    isBuy && row(words, labels.stop, ticket.stop ? formatPrice(ticket.stop) : labels.none),
    row(words, isBuy ? labels.cost : labels.proceeds, money(ticket.estimatedCost) || labels.unknown),
    exchange &&
      row(words, labels.exchange, `${formatMoney(exchange.amount, exchange.currency)} → ${money(exchange.toAmount)}`),
    row(words, labels.atRisk, money(ticket.atRisk)),
    row(words, labels.weightAfter, ticket.weightAfter !== null && formatShare(ticket.weightAfter)),
    row(words, labels.strategy, ticket.strategy),
    row(words, labels.why, words.stance(ticket.rationale)),
    ...ticket.dissent.map((dissent) => row(words, labels.dissent, dissent)),
    ...ticket.warnings.map((warning) => row(words, labels.warning, warning)),
    row(words, labels.expires, localTime(ticket.expiresAt, "America/New_York")),
    words.approveAt(ticket.id),
  );
}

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

export function runText(words: Wording, { runId, stopped, candidates, tickets, unticketed }: RunReport): string {
  const { labels, term } = words;
  return lines(
    `${labels.run} ${runId}`,
    stopped && `${words.runStopped} ${stopped}`,
    candidates.length === 0 && words.noCandidates,
    ...candidates.map(({ symbol, regime, verdict, why }) =>
      row(words, symbol, `${verdict ? term(verdict) : labels.noVerdict} (${term(regime)}) ${why ?? ""}`.trim()),
    ),
    ...tickets.map((ticket) => row(words, `${labels.ticket} ${ticket.id}`, words.terms(ticket))),
    ...unticketed.map(({ symbol, why }) => row(words, symbol, why)),
    `/explain ${runId}`,
  );
}

export function explanationText(words: Wording, report: RunReport, only?: string): string {
  const oneLine = (text: string): string => text.replace(/\s+/g, " ");
  const passage = ({ heading, lines: said }: Passage): string =>
    lines(
      `[${words.term(heading)}]`,
      ...said.flatMap(({ text, under }) => [
        words.stance(oneLine(text)),
        ...under.map((claim) => `• ${oneLine(claim)}`),
      ]),
    );
  const heard = report.candidates.filter(({ symbol }) => !only || symbol === only);
  return paragraphs(
    `${words.labels.run} ${report.runId} · ${report.day}`,
    ...heard.flatMap((candidate) => [
      `${candidate.symbol} ${formatPrice(candidate.close)} ${candidate.company.currency} (${words.term(candidate.regime)})`,
      ...explainCandidate(report, candidate).map(passage),
    ]),
    ...(only ? [] : explainRest(report).map(passage)),
  );
}
