import { regimeInWords } from "../../market/regime-words.ts";
import { formatPrice, formatShare } from "../../money/format.ts";
import { describeTerms } from "../../orders/order.ts";
import type { Ticket } from "../../orders/ticket.ts";
import { reviewLines, trialInWords } from "../../thesis/words.ts";
import type { Document } from "../../words/document.ts";
import { listOf, section } from "../../words/document.ts";
import type { Code, Phrase, Text } from "../../words/phrase.ts";
import { phrase, termOf, textOf } from "../../words/phrase.ts";
import { callInWords } from "../briefs/brief-text.ts";
import { figure } from "../briefs/dossier.ts";
import { claimText } from "../grounding.ts";
import type { Rewrite } from "../guards.ts";
import type { RoleName } from "../roles/registry.ts";
import { titleOfRole } from "../roles/registry.ts";
import { usageInWords } from "../spending/cost.ts";
import { alertWarning } from "./orders.ts";
import type { CandidateReport, RunReport, StepReport } from "./report.ts";

/** Text in two levels. */
export interface Passage {
  heading: Phrase;
  lines: { text: Text; under: Text[] }[];
}

type Line = Passage["lines"][number];

const line = (text: Text, under: Text[] = []): Line => ({ text, under });

const about = (label: Text, text: Text): Text => phrase("common.labelled", { label, text });

function stanceOf({ status, call, reason, role }: StepReport): Text {
  if (!call)
    return status === "open" ? phrase("explain.open") : phrase("explain.silent", { status: termOf(status), reason });
  if (role !== "cio") return callInWords(call);
  return phrase("explain.confidence", {
    verdict: termOf(call.stance),
    share: formatShare((call.strength ?? 0) / 10, 0),
  });
}

const said = (step: StepReport): Line => line(about(step.title, stanceOf(step)), step.claims.map(claimText));

/** After the first round, only what is new. */
function debateLines({ steps, rounds, converged }: CandidateReport): Line[] {
  const turns = steps.filter(({ role }) => role === "technical" || role === "risk-officer");
  const lines = turns.map((step) => {
    const before = turns.find(({ role, round }) => role === step.role && round === step.round - 1);
    const [was, now] = [before && stanceOf(before), stanceOf(step)];
    const fresh = step.claims.filter(
      ({ text }) => !before?.claims.some((claim) => textOf(claim.text) === textOf(text)),
    );
    const stance = !was
      ? now
      : textOf(was) === textOf(now)
        ? phrase("explain.unchanged")
        : phrase("explain.was", { now, was });
    return line(phrase("explain.round", { round: step.round, role: step.title, stance }), fresh.map(claimText));
  });
  return rounds > 1
    ? [...lines, line(phrase(converged ? "explain.converged" : "explain.unconverged", { rounds }))]
    : lines;
}

/** What will happen to a symbol, in a word or two. */
export function actionInWords({ action, verdict }: Pick<CandidateReport, "action" | "verdict">): Text {
  if (action === "exit" || action === "basket" || action === "vetoed" || action === "failed")
    return phrase(`action.${action}`);
  return action === "none" && verdict !== "HOLD" ? phrase("action.noTicket") : termOf(verdict ?? "");
}

const ticketLine = (ticket: Ticket): Text =>
  ticket.side === "buy" && ticket.stop
    ? phrase("explain.ticketWithStop", { id: ticket.id, order: describeTerms(ticket), stop: formatPrice(ticket.stop) })
    : phrase("explain.ticket", { id: ticket.id, order: describeTerms(ticket) });

export const titleOf = ({ symbol, company, close, regime, facts }: CandidateReport): Text =>
  phrase("explain.title", {
    name: company.name ? `${symbol} (${company.name})` : symbol,
    price: `${formatPrice(close)} ${company.currency}`,
    regime: regimeInWords(regime, (id) => figure({ facts, gaps: [] }, id)),
  });

const passages = (all: [Extract<Code, `passage.${string}`>, Line[]][]): Passage[] =>
  all.flatMap(([code, lines]) => (lines.length > 0 ? { heading: phrase(code), lines } : []));

/** What comes of one symbol, who said what, what the debate changed, which guard fired, and how the size was reached. */
export function explainCandidate(report: RunReport, candidate: CandidateReport): Passage[] {
  const { symbol, steps, setups, alerts, rewrites, sizing, findings, why, thesis } = candidate;
  const of = (role: RoleName): Line[] => steps.filter((step) => step.role === role).map(said);
  const later = ["technical", "risk-officer", "cio", "risk-manager"];
  const tickets = report.tickets.filter((ticket) => ticket.symbol === symbol);
  const rewritten = ({ guard, before, after, reason }: Rewrite): Text => {
    const became = { after: after ? termOf(after) : phrase("action.failed"), reason };
    return about(guard, before ? phrase("explain.became", { ...became, before: termOf(before) }) : reason);
  };
  return passages([
    [
      "passage.outcome",
      [phrase("explain.outcome", { action: actionInWords(candidate), why: why ?? "" }), ...tickets.map(ticketLine)].map(
        (text) => line(text),
      ),
    ],
    [
      "passage.thesis",
      thesis ? [line(thesis.summary, [...reviewLines(thesis), ...thesis.trials.map(trialInWords)])] : [],
    ],
    ["passage.screen", setups.map((setup) => line(about(setup.strategy, setup.why)))],
    [
      "passage.research",
      [
        ...(report.marketNews ? [report.marketNews] : []),
        report.macro,
        ...steps.filter(({ role }) => !later.includes(role)),
      ].map(said),
    ],
    [
      "passage.alerts",
      alerts.map((alert) => line(alertWarning(alert), [phrase("injection.because", { reason: alert.reason })])),
    ],
    ["passage.debate", debateLines(candidate)],
    ["passage.verdict", of("cio")],
    ["passage.guards", rewrites.map((rewrite) => line(rewritten(rewrite)))],
    [
      "passage.size",
      [
        ...[...sizing, ...findings.map(({ code, message }) => about(code, message))].map((text) => line(text)),
        ...of("risk-manager"),
      ],
    ],
  ]);
}

/** What belongs to the run as a whole. */
export function explainRest({ exits, passedOver, tickets, unticketed, cost }: RunReport): Passage[] {
  const fate = (symbol: string): Text[] => [
    ...tickets.filter((ticket) => ticket.symbol === symbol).map(ticketLine),
    ...unticketed.filter((item) => item.symbol === symbol).map(({ why }) => why),
  ];
  const roles = cost.roles.map((spent) =>
    phrase("explain.spent", {
      role: titleOfRole(spent.role),
      model: spent.model,
      calls: spent.calls,
      used: usageInWords(spent),
    }),
  );
  return passages([
    ["passage.exits", exits.map(({ symbol, why }) => line(about(symbol, why), fate(symbol)))],
    ["passage.passedOver", passedOver.map(({ symbol, why }) => line(about(symbol, why)))],
    ["passage.cost", roles.length > 0 ? [line(usageInWords(cost), roles)] : []],
  ]);
}

export const passageBlocks = ({ heading, lines }: Passage): Document =>
  section(heading, listOf(lines.map(({ text, under }) => [text, under])));
