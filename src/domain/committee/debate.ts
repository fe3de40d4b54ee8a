import type { Call, Dossier } from "./briefs/dossier.ts";
import { type Ask, callOf, type Step } from "./step.ts";

export const DEFAULT_ROUNDS = 4;
export const MAX_ROUNDS = 8;

interface Round {
  technical: Step<"technical">;
  riskOfficer: Step<"risk-officer">;
}

export interface Debate {
  rounds: Round[];
  /** The calls of each round that both sides answered. */
  calls: Dossier["debate"]["rounds"];
  converged: boolean;
}

const keeps = (before: Call, now: Call): boolean =>
  before.stance === now.stance && Math.abs((before.strength ?? 0) - (now.strength ?? 0)) <= 1;

const rebuttalOf = (own: Call, other: Call): Dossier["rebuttal"] => ({ own, other: { ...other, ground: null } });

/** The debate as far as it has got. Each side hears the other's conclusion, never its data or its words. */
export function debateOf(ask: Ask, dossier: Partial<Dossier>, mostRounds: number): Debate {
  const debate: Debate = { rounds: [], calls: [], converged: false };
  for (let round = 1; round <= mostRounds && !debate.converged; round++) {
    const last = debate.calls.at(-1);
    const steps = {
      technical: ask(
        "technical",
        { ...dossier, rebuttal: last ? rebuttalOf(last.technical, last.riskOfficer) : null },
        round,
      ),
      riskOfficer: ask(
        "risk-officer",
        { ...dossier, rebuttal: last ? rebuttalOf(last.riskOfficer, last.technical) : null },
        round,
      ),
    };
    debate.rounds.push(steps);
    const [technical, riskOfficer] = [callOf(steps.technical), callOf(steps.riskOfficer)];
    if (!technical || !riskOfficer) break;
    debate.calls.push({ technical, riskOfficer });
    debate.converged = last !== undefined && keeps(last.technical, technical) && keeps(last.riskOfficer, riskOfficer);
  }
  return debate;
}
