import { explainCandidate, explainRest, type Passage, titleOf } from "../../domain/committee/results/explanation.ts";
import { alertWarning } from "../../domain/committee/results/orders.ts";
import type { CandidateReport, RunReport } from "../../domain/committee/results/report.ts";
import { usageText } from "../../domain/committee/spending/cost.ts";
import { VERDICT_DIRECTIONS, type Verdict } from "../../domain/committee/verdict.ts";
import { formatPrice, formatShare } from "../../domain/money/format.ts";
import { DAY_MS, type Day } from "../../domain/time.ts";
import {
  blocks,
  bold,
  dim,
  green,
  hanging,
  nextStep,
  red,
  table,
  warningLines,
  yellow,
} from "../../terminal/layout.ts";
import { ticketCard } from "./ticket-card.ts";

/** Longer than a long weekend. */
const HINDSIGHT_DAYS = 5;

export function verdictText(verdict: Verdict | null): string {
  if (!verdict) return red("no verdict");
  return { 1: green, 0: String, [-1]: yellow }[VERDICT_DIRECTIONS[verdict]](verdict);
}

const heading = ({ runId, day, analysts, promptHash }: RunReport): string =>
  `${bold(`Run ${runId}`)} ${dim("·")} ${day} ${dim("·")} ${analysts}${promptHash ? dim(`, prompts ${promptHash}`) : ""}`;

function verdictRow({ symbol, close, regime, steps, verdict, confidence }: CandidateReport): string[] {
  const stance = (role: string): string => {
    const step = steps.findLast((each) => each.role === role);
    return (
      step?.call?.stance ??
      (step?.status === "failed" ? red("failed") : dim(step?.status === "abstained" ? "no data" : "-"))
    );
  };
  const voices = ["news", "fundamental", "technical", "risk-officer"].map(stance);
  return [
    bold(symbol),
    formatPrice(close),
    regime.replace("_", " "),
    ...voices,
    verdictText(verdict),
    confidence === null ? "" : formatShare(confidence, 0),
  ];
}

/** What a strategy lacks, without the figures that `explain` gives. */
const inBrief = (why: string): string =>
  why.replace(/: It (needs .+?)(?: \((?:[^()]|\([^()]*\))*\))?\.(?= |$)/g, " $1.");

function reasons(title: string, items: { symbol: string; why: string | null }[]): string {
  const given = items.filter(({ why }) => why);
  const width = Math.max(...given.map(({ symbol }) => symbol.length));
  return given.length > 0
    ? [bold(title), ...given.map(({ symbol, why }) => hanging(`  ${symbol.padEnd(width)}  `, inBrief(why ?? "")))].join(
        "\n",
      )
    : "";
}

function costTable({ cost }: RunReport): string {
  const rows = cost.roles.map((spent) => [spent.role, spent.model ?? "", String(spent.calls), usageText(spent)]);
  return rows.length > 0
    ? table(["Role", "Model", ">Calls", ">Used"], [...rows, [bold("In all"), "", "", bold(usageText(cost))]])
    : "";
}

export const screenText = ({ passedOver }: RunReport): string => reasons("Passed over", passedOver);

export function verdictTable({ candidates, macro }: RunReport): string {
  if (candidates.length === 0) return "";
  const backdrop = macro.call
    ? `The market is ${macro.call.stance}.`
    : macro.reason && `The macro analyst ${macro.status}. ${macro.reason}`;
  const headings = ["Symbol", ">Close", "Regime", "News", "Business", "Chart", "Risk", "Verdict", ">Sure"];
  return blocks(backdrop && hanging("", backdrop), table(headings, candidates.map(verdictRow)));
}

export function asideText({ candidates, tickets, unticketed }: RunReport): string {
  const unheard = unticketed.filter((item) => !candidates.some(({ symbol }) => symbol === item.symbol));
  const aside = candidates.filter(({ symbol }) => !tickets.some((ticket) => ticket.symbol === symbol));
  return blocks(
    reasons("Standing aside", [...aside, ...unheard]),
    warningLines(aside.flatMap(({ symbol, alerts }) => alerts.map((alert) => `${symbol}: ${alertWarning(alert)}`))),
  );
}

/** A run's result at a glance, ending in its tickets. */
export function runText(report: RunReport, broker: string, asOf?: Day): string {
  const then = asOf ? ` --as-of ${asOf}` : "";
  const isHindsight =
    report.driver !== "rules" && Date.parse(report.startedAt) - Date.parse(report.at) > HINDSIGHT_DAYS * DAY_MS;
  const { runId, candidates, tickets, stopped } = report;
  return blocks(
    heading(report),
    screenText(report),
    verdictTable(report),
    asideText(report),
    isHindsight && warningLines(["A model may remember what followed this date, so this run is no evidence of skill."]),
    costTable(report),
    ...tickets.map((ticket) => ticketCard(ticket, broker)),
    [
      stopped &&
        `${yellow(`The run stopped short. ${stopped}`)}\n${nextStep("To carry on without paying twice:", `run --resume ${runId}${then}`)}`,
      !stopped && tickets.length === 0 && "There is no ticket: the desk stands aside.",
      ...tickets.map(({ id }) => nextStep("Nothing is sent until you say so:", `approve ${id}${then}`)),
      candidates.length > 0 && nextStep("To see who said what:", `explain ${runId}`),
    ]
      .filter(Boolean)
      .join("\n"),
  );
}

export const passageText = ({ heading, lines }: Passage): string =>
  [
    dim(heading),
    ...lines.flatMap(({ text, under }) => [
      hanging("  ", text),
      ...under.map((claim) => hanging(dim("    · "), claim)),
    ]),
  ].join("\n");

export const explainText = (report: RunReport): string =>
  blocks(
    heading(report),
    report.status !== "finished" && yellow(`It is ${report.status}. ${report.stopped ?? ""}`),
    ...report.candidates.map((candidate) =>
      [bold(titleOf(candidate)), ...explainCandidate(report, candidate).map(passageText)].join("\n"),
    ),
    ...explainRest(report).map(passageText),
  );
