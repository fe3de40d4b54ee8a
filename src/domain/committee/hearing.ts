import { checkRequires, type ResearchValues } from "../strategy/requires.ts";
import { reviewLines } from "../thesis/words.ts";
import type { Prospect } from "../trading/screen.ts";
import type { Text } from "../words/phrase.ts";
import { joined, phrase, textOf } from "../words/phrase.ts";
import { holdingsSheet } from "./briefs/account-sheets.ts";
import { type Dossier, factsIn, type Opinion, type Sheet } from "./briefs/dossier.ts";
import { type InjectionAlert, injectionAlerts } from "./briefs/quarantine.ts";
import { type Debate, debateOf } from "./debate.ts";
import type { Candidate, RunInputs } from "./inputs.ts";
import { ANALYST_NAMES } from "./roles/registry.ts";
import { type Ask, callOf, claimsOf, replyOf, type Step } from "./step.ts";

/** A prospect whose research conditions did not fail. */
export interface Offer extends Prospect {
  unchecked: string[];
}

/** One symbol before the committee, as far as the CIO. */
export interface Hearing {
  candidate: Candidate;
  analysts: Step[];
  debate: Debate;
  alerts: InjectionAlert[];
  offers: Offer[];
  /** Why each other strategy does not hold. */
  lacking: Text[];
  /** Null until the others have spoken, and for good when a debater failed. */
  cio: Step<"cio"> | null;
}

/** What the CIO may cite whether or not an analyst did. */
const ALWAYS_IN_EVIDENCE = [
  "close",
  "regime",
  "weight",
  "gain",
  "targetWeight",
  "planOrder",
  "odds30.pBelow",
  "odds30.base",
  "odds30.samples",
];

const opinionOf = (step: Step): Opinion => ({
  role: step.task.role,
  call: callOf(step),
  absence: step.status === "abstained" || step.status === "failed" ? step.status : null,
  claims: claimsOf(step).flatMap(({ text, unverified }) => (unverified ? [] : textOf(text))),
});

function evidenceOf(steps: Step[], { regime }: Candidate): Sheet {
  const claims = steps.flatMap(claimsOf).filter(({ unverified }) => !unverified);
  const cited = new Set([
    ...ALWAYS_IN_EVIDENCE,
    ...(regime === "range_bound" ? ["change30", "range52w"] : []),
    ...claims.flatMap(({ parts }) => parts.map(({ fact }) => fact)),
  ]);
  const facts = steps.flatMap(({ task }) => factsIn(task.brief)).filter(({ id }) => cited.has(id));
  return { facts: [...new Map(facts.map((fact) => [fact.id, fact])).values()], gaps: [] };
}

function dossierOf(inputs: RunInputs, candidate: Candidate): Partial<Dossier> {
  const { market, owner, insights, account } = inputs;
  const { company, price, valuation, fundamentals, headlines } = candidate;
  const sentiment = { facts: market.facts.filter(({ id }) => /^(?:vix|index)/.test(id)), gaps: [] };
  return {
    company,
    market,
    price,
    valuation,
    sentiment,
    fundamentals,
    headlines,
    owner,
    insights,
    holdings: holdingsSheet(inputs, account, candidate),
  };
}

export function hear(ask: Ask, inputs: RunInputs, macro: Step<"macro">, candidate: Candidate): Hearing {
  const dossier = dossierOf(inputs, candidate);
  const analysts = ANALYST_NAMES.map((name) => ask(name, dossier));
  const debate = debateOf(ask, dossier, inputs.rounds);
  const news = ask("news", dossier);
  const alerts = injectionAlerts(candidate.symbol, candidate.headlines.items, replyOf(news)?.injections ?? []);
  const hearing = { candidate, analysts, debate, alerts, offers: [], lacking: candidate.lacking, cio: null };
  const last = debate.rounds.at(-1);
  if (!last || debate.calls.length < debate.rounds.length) return hearing;
  const voices = [macro, ...analysts, last.technical, last.riskOfficer];
  if (voices.some(({ status }) => status === "open")) return hearing;

  const stance = replyOf(macro)?.stance;
  const values: ResearchValues = {
    // A fund never reports, which is not the same as a date that is unknown.
    ...(candidate.company.isFund && { daysToEarnings: Number.POSITIVE_INFINITY }),
    ...Object.fromEntries(
      [...candidate.valuation.facts, ...candidate.fundamentals.facts].map(({ id, value }) => [id, value]),
    ),
    fundamentalScore: replyOf(ask("fundamental", dossier))?.score,
    technicalSignal: replyOf(last.technical)?.signal,
    newsSentiment: callOf(news)?.direction,
    injectionAlerts: candidate.headlines.items.length > 0 ? alerts.length : null,
    riskOff: stance && stance === "risk-off",
    riskOn: stance && stance === "risk-on",
  };
  const checked = candidate.openings.map((opening) => ({ ...opening, ...checkRequires(opening.setup, values) }));
  const offers = checked.filter(({ failed }) => failed.length === 0);
  const unmet = checked.flatMap(({ setup, failed }) =>
    failed.length > 0
      ? phrase("common.labelled", {
          label: setup.strategy,
          text: phrase("screen.needs", { conditions: joined("clauses", failed) }),
        })
      : [],
  );
  const cio = ask("cio", {
    ...dossier,
    opinions: voices.map(opinionOf),
    debate: { rounds: debate.calls, converged: debate.converged },
    evidence: evidenceOf(voices, candidate),
    thesis: candidate.thesis
      ? [candidate.thesis.summary, ...reviewLines(candidate.thesis)].map((line) => textOf(line))
      : [],
    strategies: offers.map(({ setup, reasoning, unchecked }) => ({ name: setup.strategy, reasoning, unchecked })),
  });
  return { ...hearing, offers, lacking: [...unmet, ...candidate.lacking], cio };
}

export const stepsOf = ({ analysts, debate, cio }: Hearing): Step[] => [
  ...analysts,
  ...debate.rounds.flatMap(({ technical, riskOfficer }) => [technical, riskOfficer]),
  ...(cio ? [cio] : []),
];
