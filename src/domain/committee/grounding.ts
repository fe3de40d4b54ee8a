import { type Fact, formatFact } from "../market/fact.ts";
import { oneLine } from "../words/hidden-text.ts";
import type { Phrase, Text } from "../words/phrase.ts";
import { isPhrase, joined, phrase, termOf, textOf } from "../words/phrase.ts";
import { type Dossier, factsIn } from "./briefs/dossier.ts";

/** A role's sentence with its figures filled in by code. */
export interface Claim {
  text: Text;
  /** The same text in pieces, each cited figure with its fact's id. */
  parts: { text: string; fact: string | null }[];
  /** Why it is unverified, or null when it is not. */
  unverified: Text | null;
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
export function ground(claims: Text[], brief: Partial<Dossier>): Claim[] {
  const facts = factsIn(brief);
  const names = namesWithDigits(brief, facts);
  const factNamed = (id: string | undefined): Fact | undefined => facts.find((fact) => fact.id === id);

  /** A formula's phrase has its citations as values. */
  function filled({ phrase: code, values }: Phrase, text: string): Phrase {
    const figures = Object.entries(values).map(([name, value]) => {
      const fact = typeof value === "string" && factNamed(CITATION.exec(value)?.[1]);
      return [name, fact ? termOf(typeof fact.value === "string" ? fact.value : formatFact(fact)) : value];
    });
    return { phrase: code, values: Object.fromEntries(figures), text };
  }

  return claims.flatMap((claim) => {
    const sentence = oneLine(textOf(claim));
    const problems = new Set<"claim.typedFigure" | "claim.unknownFact">();
    // Splitting on a pattern with one group puts the citations at the odd places.
    const parts = sentence.split(CITATION).map((piece, index) => {
      if (index % 2 === 0) {
        if (hasTypedFigure(piece, names)) problems.add("claim.typedFigure");
        return { text: piece, fact: null };
      }
      const fact = factNamed(piece);
      if (!fact) problems.add("claim.unknownFact");
      return fact ? { text: formatFact(fact), fact: fact.id } : { text: `{${piece}}`, fact: null };
    });
    const text = parts.map((part) => part.text).join("");
    const unverified =
      joined(
        "clauses",
        [...problems].map((code) => phrase(code)),
      ) || null;
    return text
      ? { text: isPhrase(claim) ? filled(claim, text) : text, parts: parts.filter((part) => part.text), unverified }
      : [];
  });
}

export const claimText = ({ text, unverified }: Claim): Text =>
  unverified ? phrase("claim.unverified", { text, why: unverified }) : text;
