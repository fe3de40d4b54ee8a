import type { ResultOf } from "../desk/operation.ts";
import { thesis } from "../desk/thesis/thesis.ts";
import { formatMoney, signed } from "../domain/money/format.ts";
import { shellWord } from "../domain/text.ts";
import { factInWords, trialInWords } from "../domain/thesis/words.ts";
import type { Cell, Document, Tone } from "../domain/words/document.ts";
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
} from "../domain/words/document.ts";
import { phrase, termOf } from "../domain/words/phrase.ts";
import { share } from "./figures.ts";
import { defineReport } from "./report.ts";

type Theses = ResultOf<typeof thesis>;
type Held = Theses["holdings"][number];

const TONES: Record<Held["state"], Tone> = {
  broken: "bad",
  ended: "warn",
  weakened: "warn",
  unchecked: "muted",
  holds: "good",
  none: "muted",
};

const summaryOf = ({ state, summary }: Held): Cell => toned(TONES[state], summary);

const verdictStep = (last: Held["lastVerdict"]): Document =>
  documentOf(
    last &&
      nextStep(
        phrase("thesis.lastVerdict", {
          day: last.day,
          verdict: last.verdict ? termOf(last.verdict) : phrase("action.failed"),
        }),
        `explain ${last.runId}`,
      ),
  );

function holdingDocument(held: Held, currency: string): Document {
  const { symbol, by, reason, since, runId, lastVerdict, unrealizedGain } = held;
  const holding = phrase("thesis.holding", {
    quantity: held.quantity,
    weight: share(held.weight),
    gain: unrealizedGain && signed(formatMoney(unrealizedGain, currency)),
  });
  return documentOf(
    heading(phrase("common.labelled", { label: symbol, text: holding })),
    labelled(by && [phrase(`thesis.by.${by}`), reason], [phrase("thesis.today"), summaryOf(held)]),
    tableOf(
      held.facts,
      [phrase("thesis.fact"), ({ id }) => phrase(`thesis.fact.${id}`)],
      [since, ({ id, atEntry }) => factInWords(id, atEntry), "numeric"],
      [phrase("thesis.today"), ({ id, now }) => factInWords(id, now), "numeric"],
    ),
    section(
      phrase("thesis.against"),
      listOf(held.trials.map((trial) => (trial.met ? toned("warn", trialInWords(trial)) : trialInWords(trial)))),
    ),
    runId && runId !== lastVerdict?.runId && nextStep(phrase("thesis.firstRun"), `explain ${runId}`),
    verdictStep(lastVerdict),
    (!by || held.trials.length === 0) &&
      by !== "plan" &&
      nextStep(phrase("thesis.write"), `thesis ${shellWord(symbol)} --note REASON --wrong-if CONDITION`),
  );
}

export function thesisDocument({ holdings, notHeld, currency }: Theses, symbol?: string): Document {
  if (notHeld)
    return documentOf(
      paragraph(phrase("thesis.notHeld", { symbol: notHeld.symbol })),
      notHeld.lastEntry && labelled([notHeld.lastEntry.day, notHeld.lastEntry.text]),
      verdictStep(notHeld.lastVerdict),
    );
  const [first] = holdings;
  if (!first) return [paragraph(phrase("lots.none"))];
  if (symbol) return holdingDocument(first, currency);
  return [
    labelled(...holdings.map((held): [string, Cell] => [held.symbol, summaryOf(held)])),
    nextStep(phrase("thesis.ofOne"), `explain ${shellWord(first.symbol)}`),
  ];
}

export const report = defineReport({
  operation: thesis,
  about: phrase("about.thesis"),
  argument: "symbol",
  examples: ["thesis", 'thesis COST --note "Members renew in any economy" --wrong-if "revenueGrowth < 0"'],
  document: (result, _, { symbol }) => thesisDocument(result, symbol),
});
