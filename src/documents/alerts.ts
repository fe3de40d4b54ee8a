import type { AlertRow, addAlert, removeAlert } from "../desk/alerts/alerts.ts";
import { alerts } from "../desk/alerts/alerts.ts";
import type { ResultOf } from "../desk/operation.ts";
import type { Cell, Document } from "../domain/words/document.ts";
import { documentOf, listOf, nextStep, paragraph, tableOf, toned, warningsOf } from "../domain/words/document.ts";
import { phrase, sentences } from "../domain/words/phrase.ts";
import { defineReport } from "./report.ts";

const stateOf = ({ holds }: AlertRow): Cell =>
  holds === null ? phrase("common.unknown") : holds ? toned("warn", phrase("alert.holds")) : phrase("alert.waits");

export const addedDocument = ({ alert, warnings }: ResultOf<typeof addAlert>): Document =>
  documentOf(
    paragraph(
      sentences(
        phrase("alert.added", { id: alert.id, symbol: alert.symbol, now: alert.now }),
        alert.holds && phrase("alert.holdsAlready"),
        alert.holds === null && phrase("alert.undefined"),
        phrase(alert.run ? "alert.whereAndRun" : "alert.where"),
      ),
    ),
    warningsOf(warnings),
  );

export const removedDocument = ({ removed }: ResultOf<typeof removeAlert>): Document => [
  listOf(removed.map(({ symbol, condition }) => phrase("alert.removed", { symbol, condition }))),
];

export const report = defineReport({
  operation: alerts,
  about: phrase("about.alerts"),
  examples: ["alert list"],
  document: (result) =>
    documentOf(
      result.alerts.length === 0 && nextStep(phrase("alert.none"), 'alert add SYMBOL "close < 150"'),
      tableOf(
        result.alerts,
        [phrase("alert.alert"), ({ id }) => id],
        [phrase("alert.symbol"), ({ symbol }) => toned("strong", symbol)],
        [phrase("orders.state"), stateOf],
        [phrase("alert.lastCrossed"), ({ lastCrossed }) => lastCrossed ?? phrase("jobs.never")],
        [phrase("alert.condition"), ({ now, run }) => (run ? phrase("alert.thenRun", { now }) : now)],
      ),
      warningsOf(result.warnings),
    ),
});
