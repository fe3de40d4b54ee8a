import type { Status } from "../../desk/account/status-of.ts";
import { moneyBadge } from "../../documents/ticket.ts";
import { marketDay } from "../../domain/market/calendar.ts";
import { formatMoney, formatPrice, formatShare, signed } from "../../domain/money/format.ts";
import type { Maybe } from "../../domain/money/unknown.ts";
import { plural } from "../../domain/text.ts";
import { cellText } from "../../domain/words/document.ts";
import type { Spoken } from "../../domain/words/phrase.ts";
import { PLAIN_ENGLISH } from "../../domain/words/phrase.ts";
import { blocks, bold, dim, gainColour, nextStep, red, table, warningLines } from "../../terminal/layout.ts";

const gain = (amount: Maybe): string => gainColour(signed(formatMoney(amount)));

function holdings({ positions, currency }: Status): string {
  const foreign = positions.some((held) => held.currency !== currency);
  const labelled = positions.some(({ broker }) => broker);
  return table(
    [
      "Symbol",
      ">Quantity",
      ">Cost",
      ">Price",
      `>Value ${currency}`,
      ">Gain",
      ...(foreign ? [">Of it, currency"] : []),
      ">Weight",
      ">Stop",
      ...(labelled ? ["Broker"] : []),
    ],
    positions.map((held) => [
      bold(held.symbol),
      held.quantity,
      formatPrice(held.averageCost),
      formatPrice(held.price) + (foreign ? ` ${held.currency}` : ""),
      formatMoney(held.baseValue),
      gain(held.unrealizedGain),
      ...(foreign ? [held.currency === currency ? "" : gain(held.currencyGain)] : []),
      held.watchOnly ? "watch only" : formatShare(held.weight),
      held.protection === "unprotected" ? red("UNPROTECTED") : held.stop ? formatPrice(held.stop) : dim("none"),
      ...(labelled ? [held.broker ?? ""] : []),
    ]),
  );
}

export function statusText(status: Spoken<Status>): string {
  const { currency, positions, targets, openTickets, workingOrders } = status;
  const summary = [
    ["Equity", bold(formatMoney(status.equity)), currency],
    ...Object.entries(status.cash).map(([unit, amount], index) => [
      index === 0 ? "Cash" : "",
      formatMoney(amount),
      unit,
    ]),
    ["Today", gain(status.dayGain), status.dayChange === null ? "" : signed(formatShare(status.dayChange, 2))],
    ["Unrealized gain", gain(status.unrealizedGain)],
    ["Realized gain", gain(status.realizedGain)],
  ];
  const drifts = targets.map(({ symbol, target, weight, drift }) => [
    symbol,
    formatShare(target),
    formatShare(weight),
    signed(formatShare(drift)),
  ]);
  return blocks(
    dim(`${marketDay(status.at)} · ${cellText(moneyBadge(status.broker), PLAIN_ENGLISH)}`),
    status.halted && red(`HALTED: ${status.halted}. No buy will pass.`),
    table(["", ">", ""], summary),
    positions.length > 0 && holdings(status),
    targets.length > 0 && table(["Target", ">Wanted", ">Now", ">Drift"], drifts),
    warningLines(status.warnings),
    workingOrders > 0 && nextStep(`${plural(workingOrders, "order")} working:`, "orders"),
    openTickets > 0 && nextStep(`${plural(openTickets, "ticket")} waiting for you:`, "tickets"),
  );
}
