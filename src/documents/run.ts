import type { ResultOf } from "../desk/operation.ts";
import { listRuns } from "../desk/runs/read-run.ts";
import {
  actionInWords,
  explainCandidate,
  explainRest,
  passageBlocks,
  titleOf,
} from "../domain/committee/results/explanation.ts";
import { alertWarning } from "../domain/committee/results/orders.ts";
import type { CandidateReport, RunReport } from "../domain/committee/results/report.ts";
import type { RoleName } from "../domain/committee/roles/registry.ts";
import type { Usage } from "../domain/committee/spending/cost.ts";
import { usageInWords } from "../domain/committee/spending/cost.ts";
import { groupsOf } from "../domain/groups.ts";
import { formatPrice, formatShare } from "../domain/money/format.ts";
import { DAY_MS } from "../domain/time.ts";
import type { Block, Cell, Document, Tone } from "../domain/words/document.ts";
import {
  documentOf,
  heading,
  labelled,
  listOf,
  nextStep,
  paragraph,
  section,
  tableOf,
  toned,
  warningsOf,
} from "../domain/words/document.ts";
import type { Text } from "../domain/words/phrase.ts";
import { isPhrase, joined, PLAIN_ENGLISH, phrase, termOf, textOf } from "../domain/words/phrase.ts";
import { askingCard, askingInWords, askingsOf } from "./basket.ts";
import { defineReport } from "./report.ts";
import { sourcesBlocks } from "./sources.ts";
import { approveStep } from "./tickets.ts";

/** Longer than a long weekend. */
const HINDSIGHT_DAYS = 5;

const ACTION_TONES: Record<CandidateReport["action"], Tone | null> = {
  buy: "good",
  sell: "warn",
  exit: "warn",
  basket: null,
  vetoed: "bad",
  failed: "bad",
  none: null,
};

export function actionCell(candidate: Pick<CandidateReport, "action" | "verdict">): Cell {
  const tone = ACTION_TONES[candidate.action];
  return tone ? toned(tone, actionInWords(candidate)) : actionInWords(candidate);
}

const titleBlock = ({ runId, day, analysts, promptHash }: RunReport): Block =>
  heading(
    promptHash
      ? phrase("report.titleWithPrompts", { runId, day, analysts, promptHash })
      : phrase("report.title", { runId, day, analysts }),
  );

/** What a strategy lacks, without the figures that `explain` gives. */
function inBrief(text: Text): Text {
  if (!isPhrase(text)) return text;
  const { condition } = text.values;
  if (text.phrase === "screen.withFigures" && typeof condition === "string") return condition;
  const values = Object.entries(text.values).map(([name, value]) => [
    name,
    Array.isArray(value) ? value.map(inBrief) : isPhrase(value) ? inBrief(value) : value,
  ]);
  const brief = { ...text, values: Object.fromEntries(values) };
  return { ...brief, text: textOf(brief, PLAIN_ENGLISH) };
}

const reasons = (items: { symbol: string; why: Text | null }[]): Block =>
  labelled(...items.map(({ symbol, why }): [Text, Text | null] => [symbol, why && inBrief(why)]));

/** One line for each reason, with the symbols that share it. */
export function passedOverBlocks({ passedOver }: RunReport): Document {
  const screenedOut = passedOver.filter(({ failed }) => !failed);
  const each = screenedOut.flatMap(({ symbol, why }) => {
    const parts =
      isPhrase(why) && why.phrase === "join.sentences" && Array.isArray(why.values.parts) ? why.values.parts : [why];
    return parts.map((part) => ({ symbol, why: inBrief(part) }));
  });
  const lines = groupsOf(each, ({ why }) => textOf(why)).map(([, alike]) =>
    phrase("report.shared", { why: alike[0]?.why ?? "", symbols: alike.map(({ symbol }) => symbol) }),
  );
  return section(phrase("report.passedOver", { count: screenedOut.length }), listOf(lines));
}

export function verdictBlocks({ candidates, macro }: RunReport): Document {
  if (candidates.length === 0) return [];
  const stance =
    (role: RoleName) =>
    ({ steps }: CandidateReport): Cell => {
      const step = steps.findLast((each) => each.role === role);
      if (step?.call) return termOf(step.call.stance);
      return step?.status === "failed"
        ? toned("bad", termOf("failed"))
        : toned("muted", step?.status === "abstained" ? phrase("report.noData") : "-");
    };
  // How sure the CIO was of a verdict that is not acted on would only mislead.
  const sure = ({ action, confidence, verdict }: CandidateReport): Cell =>
    confidence !== null && (action === "buy" || action === "sell" || (action === "none" && verdict === "HOLD"))
      ? formatShare(confidence, 0)
      : "";
  const backdrop = macro.call
    ? phrase("report.market", { stance: termOf(macro.call.stance) })
    : macro.reason && phrase("report.noMacro", { status: termOf(macro.status), reason: macro.reason });
  return documentOf(
    tableOf(
      candidates,
      [phrase("orders.symbol"), ({ symbol }) => toned("strong", symbol)],
      [phrase("passage.outcome"), actionCell],
      [phrase("report.sure"), sure, "numeric"],
      [phrase("report.close"), ({ close }) => formatPrice(close), "numeric"],
      [phrase("report.regime"), ({ regime }) => termOf(regime)],
      [phrase("report.news"), stance("news")],
      [phrase("report.business"), stance("fundamental")],
      [phrase("report.chart"), stance("technical")],
      [phrase("report.risk"), stance("risk-officer")],
    ),
    backdrop && paragraph(backdrop),
  );
}

export function asideBlocks({ candidates, tickets, unticketed }: RunReport): Document {
  const unheard = unticketed.filter((item) => !candidates.some(({ symbol }) => symbol === item.symbol));
  const aside = candidates.filter(({ symbol }) => !tickets.some((ticket) => ticket.symbol === symbol));
  const alerts = aside.flatMap(({ symbol, alerts }) =>
    alerts.map((alert) => phrase("common.labelled", { label: symbol, text: alertWarning(alert) })),
  );
  return documentOf(section(phrase("report.aside"), reasons([...aside, ...unheard])), warningsOf(alerts));
}

export const costTable = ({ cost }: RunReport): Block =>
  tableOf<Usage & { role?: RoleName; model?: string | null; calls?: number }>(
    cost.roles.length > 0 ? [...cost.roles, cost] : [],
    [phrase("report.role"), ({ role }) => role ?? toned("strong", phrase("report.inAll"))],
    [phrase("report.model"), ({ model }) => model ?? ""],
    [phrase("report.calls"), ({ calls }) => String(calls ?? ""), "numeric"],
    [phrase("report.used"), usageInWords, "numeric"],
  );

export const isHindsight = ({ driver, startedAt, at }: RunReport): boolean =>
  driver !== "rules" && Date.parse(startedAt) - Date.parse(at) > HINDSIGHT_DAYS * DAY_MS;

/** What the run could not check, and what else its reader must know. */
export const runWarnings = (report: RunReport): Text[] => [
  ...report.passedOver.flatMap(({ symbol, why, failed }) =>
    failed ? phrase("report.unchecked", { symbol, why }) : [],
  ),
  ...report.warnings,
  ...(isHindsight(report) ? [phrase("report.hindsight")] : []),
];

/** What will happen, and what the run could not check. */
export function answerBlocks(report: RunReport): Document {
  const { tickets, stopped, passedOver } = report;
  const orders = askingsOf(tickets, [report.basket]).map(askingInWords);
  return documentOf(
    stopped && paragraph(toned("warn", phrase("report.stopped", { why: stopped }))),
    orders.length > 0 && paragraph(toned("strong", phrase("report.waiting", { orders: joined("clauses", orders) }))),
    orders.length === 0 &&
      !stopped &&
      paragraph(phrase(passedOver.some(({ failed }) => failed) ? "report.noTicketUnsure" : "report.noTicket")),
    warningsOf(runWarnings(report)),
  );
}

/** A run's result: the answer, its tickets, and only then how it was reached. */
export function runDocument(report: RunReport, broker: string): Document {
  const { runId, candidates, stopped } = report;
  const askings = askingsOf(report.tickets, [report.basket]);
  return documentOf(
    titleBlock(report),
    answerBlocks(report),
    askings.map((asking) => askingCard(asking, broker)),
    verdictBlocks(report),
    asideBlocks(report),
    passedOverBlocks(report),
    sourcesBlocks(report.sources),
    costTable(report),
    stopped && nextStep(phrase("report.resume"), `run --resume ${runId}`),
    askings.map(approveStep),
    candidates.length > 0 && nextStep(phrase("report.explain"), `explain ${runId}`),
  );
}

/** With `only`, one symbol's part. */
export const explanationDocument = (report: RunReport, only?: string): Document =>
  documentOf(
    titleBlock(report),
    report.status !== "finished" &&
      paragraph(
        toned("warn", phrase("report.unfinished", { status: termOf(report.status), why: report.stopped ?? "" })),
      ),
    ...report.candidates
      .filter(({ symbol }) => !only || symbol === only)
      .map((candidate) => section(titleOf(candidate), ...explainCandidate(report, candidate).map(passageBlocks))),
    ...(only ? [] : explainRest(report).map(passageBlocks)),
  );

const runsDocument = ({ runs }: ResultOf<typeof listRuns>): Document => [
  runs.length === 0
    ? nextStep(phrase("report.noRuns"), "run")
    : tableOf(
        runs,
        [phrase("report.run"), ({ runId }) => runId],
        [phrase("orders.date"), ({ day }) => day],
        [phrase("report.analysts"), ({ driver }) => driver],
        [phrase("orders.state"), ({ status }) => termOf(status)],
        [phrase("report.tickets"), ({ ticketIds }) => String(ticketIds.length), "numeric"],
        [
          phrase("passage.outcome"),
          ({ candidates, exits, unchecked }) =>
            joined("list", [
              ...exits.map((symbol) => phrase("report.outcomeOf", { symbol, action: phrase("action.exit") })),
              ...candidates.map(({ symbol, outcome }) => phrase("report.outcomeOf", { symbol, action: outcome })),
              unchecked.length > 0 && phrase("runs.unchecked", { symbols: unchecked }),
            ]),
        ],
      ),
];

export const report = defineReport({
  operation: listRuns,
  about: phrase("about.runs"),
  flags: { limit: ["how many (default 20)", "count"] },
  document: runsDocument,
});
