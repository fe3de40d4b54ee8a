import type { Fact } from "../../market/fact.ts";
import type { Instant } from "../../time.ts";
import type { Text } from "../../words/phrase.ts";

/** Figures on one subject, and a sentence for each thing that is missing or was withheld. */
export interface Sheet {
  facts: Fact[];
  gaps: Text[];
}

/** Which company a symbol is. Code resolves it, so that no role has to guess. */
interface Identity {
  symbol: string;
  name: string | null;
  currency: string;
  exchange: string | null;
  industry: string | null;
  isFund?: true;
}

/** Untrusted text, with its hidden characters exposed. */
export interface NumberedHeadline {
  number: number;
  knownAt: Instant;
  title: string;
  publisher: string | null;
  url: string | null;
  /** What code found wrong with it, before any role read it. */
  suspicion: Text | null;
}

/** Where a role came down. It holds no free text, so it can cross between roles without carrying their data. */
export interface Call {
  stance: string;
  /** For the price: 1 up, -1 down, 0 neither. */
  direction: -1 | 0 | 1;
  /** From 0 to 10, where the role gives one. */
  strength: number | null;
  /** One word from the role's own list. */
  ground: string | null;
}

/** An analyst's answer as the CIO reads it. Unverified claims are left out. */
export interface Opinion {
  role: string;
  call: Call | null;
  /** Why there is no call. */
  absence: "abstained" | "failed" | null;
  claims: string[];
}

interface StrategyOffer {
  name: string;
  reasoning: string;
  /** Research conditions that could not be checked. */
  unchecked: string[];
}

/** Everything that a brief can be made of. A role names the topics it sees, and its brief's type has no others. */
export interface Dossier {
  company: Identity;
  market: Sheet;
  price: Sheet;
  valuation: Sheet;
  sentiment: Sheet;
  fundamentals: Sheet;
  headlines: { items: NumberedHeadline[]; gaps: Text[] };
  holdings: Sheet;
  /** The body of desk.md. */
  owner: string;
  insights: string[];
  /** Null in the first round. The other's ground stays out: "loss" tells of a holding, and "oversold" of an indicator. */
  rebuttal: { own: Call; other: Call & { ground: null } } | null;
  opinions: Opinion[];
  debate: { rounds: { technical: Call; riskOfficer: Call }[]; converged: boolean };
  /** The facts that the analysts cited. */
  evidence: Sheet;
  strategies: StrategyOffer[];
  /** Empty for what is not held. */
  thesis: string[];
  proposal: Sheet;
  findings: string[];
}

export type Topic = keyof Dossier;

/** Every fact that a brief lets its role cite. */
export const factsIn = (brief: Partial<Dossier>): Fact[] =>
  Object.values(brief).flatMap((section) =>
    section && typeof section === "object" && "facts" in section ? section.facts : [],
  );

export const together = (...sheets: (Sheet | undefined)[]): Sheet => ({
  facts: sheets.flatMap((sheet) => sheet?.facts ?? []),
  gaps: sheets.flatMap((sheet) => sheet?.gaps ?? []),
});

export function figure({ facts }: Sheet, id: string): number | null {
  const value = facts.find((fact) => fact.id === id)?.value;
  return typeof value === "number" ? value : null;
}
