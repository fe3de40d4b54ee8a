import { formatPrice, formatShare } from "../../money/format.ts";
import type { Ticket } from "../../orders/ticket.ts";
import { plural } from "../../text.ts";
import { callText } from "../briefs/brief-text.ts";
import { claimText } from "../grounding.ts";
import { usageText } from "../spending/cost.ts";
import { alertWarning } from "./orders.ts";
import type { CandidateReport, RunReport, StepReport } from "./report.ts";

/** Plain text in two levels, for a terminal or a transcript to set in its own way. */
export interface Passage {
  heading: string;
  lines: { text: string; under: string[] }[];
}

type Line = Passage["lines"][number];

const line = (text: string, under: string[] = []): Line => ({ text, under });

function stanceText({ status, call, reason, role }: StepReport): string {
  if (!call) return status === "open" ? "yet to answer" : `${status}. ${reason}`;
  return role === "cio" ? `${call.stance}, confidence ${formatShare((call.strength ?? 0) / 10, 0)}` : callText(call);
}

const said = (step: StepReport): Line => line(`${step.title}: ${stanceText(step)}`, step.claims.map(claimText));

/** After the first round, only what is new. */
function debateLines({ steps, rounds, converged }: CandidateReport): Line[] {
  const turns = steps.filter(({ role }) => role === "technical" || role === "risk-officer");
  const lines = turns.map((step) => {
    const before = turns.find(({ role, round }) => role === step.role && round === step.round - 1);
    const [was, now] = [before && stanceText(before), stanceText(step)];
    const fresh = step.claims.filter(({ text }) => !before?.claims.some((claim) => claim.text === text));
    return line(
      `Round ${step.round}, ${step.title}: ${was === now ? "unchanged" : was ? `${now} (was ${was})` : now}`,
      fresh.map(claimText),
    );
  });
  return rounds > 1
    ? [...lines, line(`It ${converged ? "converged" : "had not converged"} after ${plural(rounds, "round")}.`)]
    : lines;
}

const ticketText = ({ id, side, quantity, symbol, limit, stop }: Ticket): string =>
  `Ticket ${id}: ${side} ${quantity} ${symbol} ${limit ? `at up to ${formatPrice(limit)}` : "at the market"}${stop ? `, stop ${formatPrice(stop)}` : ""}.`;

export const titleOf = ({ symbol, company, close, regime }: CandidateReport): string =>
  `${symbol}${company.name ? ` (${company.name})` : ""} at ${formatPrice(close)} ${company.currency}, ${regime.replace("_", " ")}`;

/** Who said what of one symbol, what the debate changed, which guard fired, and how the size was reached. */
export function explainCandidate(report: RunReport, candidate: CandidateReport): Passage[] {
  const { symbol, steps, setups, alerts, rewrites, sizing, findings, verdict, why } = candidate;
  const of = (...roles: string[]): Line[] => steps.filter(({ role }) => roles.includes(role)).map(said);
  const later = ["technical", "risk-officer", "cio", "risk-manager"];
  const tickets = report.tickets.filter((ticket) => ticket.symbol === symbol);
  return [
    { heading: "Screen", lines: setups.map((setup) => line(`${setup.strategy}: ${setup.why}`)) },
    { heading: "Research", lines: [report.macro, ...steps.filter(({ role }) => !later.includes(role))].map(said) },
    {
      heading: "Injection alerts",
      lines: alerts.map((alert) => line(alertWarning(alert), [`Flagged because ${alert.reason}.`])),
    },
    { heading: "Debate", lines: debateLines(candidate) },
    { heading: "Verdict", lines: of("cio") },
    {
      heading: "Guards",
      lines: rewrites.map(({ guard, before, after, reason }) =>
        line(`${guard}: ${before ? `${before} became ` : ""}${after ?? "no verdict"}. ${reason}`),
      ),
    },
    {
      heading: "Size",
      lines: [
        ...[...sizing, ...findings.map(({ code, message }) => `${code}: ${message}`)].map((text) => line(text)),
        ...of("risk-manager"),
      ],
    },
    {
      heading: "Outcome",
      lines: [
        line(`${verdict ?? "No verdict"}. ${why ?? ""}`.trim()),
        ...tickets.map((ticket) => line(ticketText(ticket))),
      ],
    },
  ].filter(({ lines }) => lines.length > 0);
}

/** What belongs to the run as a whole. */
export function explainRest({ exits, passedOver, tickets, unticketed, cost }: RunReport): Passage[] {
  const fate = (symbol: string): string[] => [
    ...tickets.filter((ticket) => ticket.symbol === symbol).map(ticketText),
    ...unticketed.filter((item) => item.symbol === symbol).map(({ why }) => why),
  ];
  const roles = cost.roles.map(
    (spent) => `${spent.role} (${spent.model}): ${plural(spent.calls, "call")}, ${usageText(spent)}`,
  );
  return [
    { heading: "Exits", lines: exits.map(({ symbol, why }) => line(`${symbol}: ${why}`, fate(symbol))) },
    { heading: "Passed over", lines: passedOver.map(({ symbol, why }) => line(`${symbol}: ${why}`)) },
    { heading: "Cost", lines: roles.length > 0 ? [line(usageText(cost), roles)] : [] },
  ].filter(({ lines }) => lines.length > 0);
}
