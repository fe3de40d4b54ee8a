import type { ResultOf } from "../desk/operation.ts";
import type { PlanStatus } from "../desk/plans/plan.ts";
import { plan } from "../desk/plans/plan.ts";
import type { rebalance } from "../desk/plans/rebalance.ts";
import { formatShare, signed } from "../domain/money/format.ts";
import type { Document } from "../domain/words/document.ts";
import { documentOf, heading, nextStep, paragraph, tableOf, warningsOf } from "../domain/words/document.ts";
import type { Text } from "../domain/words/phrase.ts";
import { phrase, sentences } from "../domain/words/phrase.ts";
import { defineReport } from "./report.ts";
import { ticketsDocument } from "./tickets.ts";
export function planDocument(status: PlanStatus): Document {
  const { strategy, about, share, rebalance, band, weightsFrom: day, due, dueFor, weights, warnings } = status;
  if (!strategy) return documentOf(paragraph(phrase("plan.none")), warningsOf(warnings));
  const when = phrase("plan.when", { period: rebalance ?? "never" });
  const shown = (weight: number | null): Text => (weight === null ? phrase("common.unknown") : formatShare(weight));
  return documentOf(
    heading(phrase("plan.title", { strategy, share: shown(share) })),
    day &&
      paragraph(
        sentences(
          about,
          band === null
            ? phrase("plan.noBand", { when, day })
            : phrase("plan.band", { when, day, band: formatShare(band) }),
        ),
      ),
    tableOf(
      weights,
      [phrase("orders.symbol"), ({ symbol }) => symbol],
      [phrase("basket.target"), ({ target }) => shown(target), "numeric"],
      [phrase("plan.now"), ({ now }) => shown(now), "numeric"],
      [
        phrase("plan.drift"),
        ({ target, now }) => (target === null || now === null ? "" : signed(formatShare(now - target))),
        "numeric",
      ],
    ),
    warningsOf(warnings),
    dueFor ? nextStep(phrase(`plan.due.${dueFor}`), "rebalance") : due === false && paragraph(phrase("plan.notDue")),
  );
}

export const rebalanceDocument = (
  { tickets, basket, why, warnings }: ResultOf<typeof rebalance>,
  broker: string,
): Document =>
  documentOf(basket && ticketsDocument(tickets, broker, [basket]), why && paragraph(why), warningsOf(warnings));

export const report = defineReport({ operation: plan, about: phrase("about.plan"), document: planDocument });
