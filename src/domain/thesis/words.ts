import { formatFact } from "../market/fact.ts";
import type { Text } from "../words/phrase.ts";
import { phrase } from "../words/phrase.ts";
import { KEPT_FACTS, type KeptFact, type Review, type Trial } from "./thesis.ts";

export const factInWords = (id: KeptFact, value: number | null): Text =>
  value === null ? phrase("common.unknown") : formatFact({ value, unit: KEPT_FACTS[id] });

export const trialInWords = ({ text, met }: Trial): Text =>
  phrase(met === null ? "thesis.trial.unchecked" : met ? "thesis.trial.met" : "thesis.trial.unmet", { text });

/** The reason, and each fact at entry beside today's. */
export const reviewLines = ({ by, reason, facts }: Review): Text[] => [
  ...(by && reason ? [phrase("common.labelled", { label: phrase(`thesis.by.${by}`), text: reason })] : []),
  ...facts.flatMap(({ id, atEntry, now }) =>
    atEntry === null
      ? []
      : phrase("thesis.moved", {
          fact: phrase(`thesis.fact.${id}`),
          was: factInWords(id, atEntry),
          now: factInWords(id, now),
        }),
  ),
];
