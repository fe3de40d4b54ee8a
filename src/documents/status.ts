import { status } from "../desk/account/status.ts";
import type { Status } from "../desk/account/status-of.ts";
import { marketDay } from "../domain/market/calendar.ts";
import { formatPrice, formatShare, signed } from "../domain/money/format.ts";
import type { Block, Cell, Document } from "../domain/words/document.ts";
import { documentOf, nextStep, paragraph, tableOf, toned, warningsOf } from "../domain/words/document.ts";
import type { Text } from "../domain/words/phrase.ts";
import { phrase } from "../domain/words/phrase.ts";
import { change, gain, money, moneyInWords, price, share } from "./figures.ts";
import { defineReport, HOUSEHOLD_FLAG } from "./report.ts";
import { sourcesBlocks } from "./sources.ts";

type Held = Status["positions"][number];

function stopOf({ protection, stop }: Held): Cell {
  if (protection === "unprotected") return toned("bad", phrase("status.unprotected"));
  if (protection === "mixed") return toned("muted", phrase("household.mixedStops"));
  return stop ? price(stop) : toned("muted", phrase(protection === "selling" ? "status.selling" : "common.none"));
}

function holdings({ positions, currency, desks }: Status): Block {
  const hasForeign = positions.some((held) => held.currency !== currency);
  return tableOf(
    positions,
    [phrase("status.holding"), ({ symbol }) => toned("strong", symbol)],
    [phrase("orders.quantity"), ({ quantity }) => quantity, "numeric"],
    [phrase("status.cost"), ({ averageCost }) => price(averageCost), "numeric"],
    [
      phrase("status.price"),
      (held) => (hasForeign && held.price ? `${formatPrice(held.price)} ${held.currency}` : price(held.price)),
      "numeric",
    ],
    [phrase("status.value", { currency }), ({ baseValue }) => money(baseValue), "numeric"],
    [phrase("status.gain"), ({ unrealizedGain }) => gain(unrealizedGain), "numeric"],
    hasForeign && [
      phrase("status.currencyGain"),
      (held) => (held.currency === currency ? "" : gain(held.currencyGain)),
      "numeric",
    ],
    [
      phrase("status.weight"),
      ({ watchOnly, weight }) => (watchOnly ? phrase("status.watchOnly") : share(weight)),
      "numeric",
    ],
    [phrase("status.stop"), stopOf, "numeric"],
    positions.some(({ broker }) => broker) && [
      phrase(desks ? "household.desk" : "status.broker"),
      ({ broker }) => broker ?? "",
    ],
  );
}

function totals({ currency, equity, cash, dayGain, dayChange, unrealizedGain, realizedGain }: Status): Block {
  const rows: [Text, Cell, Cell?][] = [
    [phrase("status.equity"), toned("strong", money(equity, currency))],
    ...Object.entries(cash).map(([unit, amount]): [Text, Cell] => [phrase("status.cash"), money(amount, unit)]),
    [phrase("status.today"), gain(dayGain, currency), dayChange === null ? "" : change(dayChange, 2)],
    [phrase("status.unrealized"), gain(unrealizedGain, currency)],
    [phrase("status.realized"), gain(realizedGain, currency)],
  ];
  return tableOf(
    rows,
    ["", ([label]) => label],
    ["", ([, figure]) => figure, "numeric"],
    ["", ([, , note = ""]) => note],
  );
}

export function statusDocument(account: Status): Document {
  const { at, broker, desks, currency, halted, targets, warnings, openTickets, workingOrders } = account;
  const day = marketDay(at);
  return documentOf(
    paragraph(
      toned(
        "muted",
        desks ? phrase("household.title", { day }) : phrase("status.title", { day, money: moneyInWords(broker) }),
      ),
    ),
    tableOf(
      desks ?? [],
      [phrase("household.desk"), ({ name }) => name],
      [phrase("status.equity"), ({ equity }) => money(equity, currency), "numeric"],
      ["", (desk) => toned("muted", moneyInWords(desk.broker))],
    ),
    halted && paragraph(toned("bad", phrase("status.halted", { reason: halted }))),
    totals(account),
    holdings(account),
    tableOf(
      targets,
      [phrase("status.target"), ({ symbol }) => symbol],
      [phrase("status.wanted"), ({ target }) => share(target), "numeric"],
      [phrase("status.now"), ({ weight }) => share(weight), "numeric"],
      [phrase("status.drift"), ({ drift }) => (drift === null ? share(drift) : signed(formatShare(drift))), "numeric"],
    ),
    sourcesBlocks(account.sources),
    warningsOf(warnings),
    workingOrders > 0 && nextStep(phrase("status.working", { count: workingOrders }), "orders"),
    openTickets > 0 && nextStep(phrase("status.waiting", { count: openTickets }), "tickets"),
  );
}

export const report = defineReport({
  operation: status,
  about: phrase("about.status"),
  flags: HOUSEHOLD_FLAG,
  examples: ["status", "status --as-of 2024-06-28 --json"],
  document: statusDocument,
});
