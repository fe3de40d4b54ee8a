import { type Fact, formatFact } from "../market/fact.ts";
import { oneLine } from "../words/hidden-text.ts";
import { type Dossier, factsIn } from "./briefs/dossier.ts";

/** A role's sentence with its figures filled in by code. */
export interface Claim {
  text: string;
  /** The same text in pieces, each cited figure with its fact's id. */
  parts: { text: string; fact: string | null }[];
  /** Why it is unverified, or null when it is not. */
  unverified: string | null;
}

const CITATION = /\{+\s*([^{}\s]{1,60})\s*\}+/;

/** Words with digits that are names, not figures: "50-day", "SMA200", "3M". Longest first. */
function namesWithDigits(brief: Partial<Dossier>, facts: Fact[]): string[] {
  const periods = facts.flatMap(
    ({ label }) => label.match(/\d+[- ](?:day|week|month|year|bar)|S&P 500|RSI \(14\)/g) ?? [],
  );
  const strategies = brief.strategies?.map(({ name }) => name) ?? [];
  const { symbol = "", name } = brief.company ?? {};
  return [...periods, ...facts.map(({ id }) => id), ...strategies, symbol, ...(name?.split(" ") ?? [])]
    .filter((word) => /\d/.test(word) && /\p{L}/u.test(word))
    .map((word) => word.toLowerCase())
    .sort((a, b) => b.length - a.length);
}

function hasTypedFigure(text: string, names: string[]): boolean {
  const prose = names.reduce((rest, name) => rest.replaceAll(name, " "), text.toLowerCase());
  return /\p{N}/u.test(prose);
}

/** Fills in each `{factId}` from the brief. One bad claim is marked, and the others stand. */
export function ground(sentences: string[], brief: Partial<Dossier>): Claim[] {
  const facts = factsIn(brief);
  const names = namesWithDigits(brief, facts);
  return sentences
    .map(oneLine)
    .filter(Boolean)
    .map((sentence) => {
      const problems = new Set<string>();
      // Splitting on a pattern with one group puts the citations at the odd places.
      const parts = sentence.split(CITATION).map((piece, index) => {
        if (index % 2 === 0) {
          if (hasTypedFigure(piece, names)) problems.add("it has a figure that code did not supply");
          return { text: piece, fact: null };
        }
        const fact = facts.find(({ id }) => id === piece);
        if (!fact) problems.add("it cites a fact that is not in the brief");
        return fact ? { text: formatFact(fact), fact: fact.id } : { text: `{${piece}}`, fact: null };
      });
      return {
        text: parts.map(({ text }) => text).join(""),
        parts: parts.filter(({ text }) => text),
        unverified: [...problems].join(", and ") || null,
      };
    });
}

export const claimText = ({ text, unverified }: Claim): string =>
  unverified ? `${text} [unverified: ${unverified}]` : text;
