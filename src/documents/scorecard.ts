import * as z from "zod";
import type { ResultOf } from "../desk/operation.ts";
import type { dream } from "../desk/scorecard/dream.ts";
import { scorecard } from "../desk/scorecard/scorecard.ts";
import { VERDICTS } from "../domain/committee/verdict.ts";
import { formatShare, signed } from "../domain/money/format.ts";
import type { Comparison } from "../domain/scorecard/comparisons.ts";
import type { Grades } from "../domain/scorecard/grades.ts";
import type { Mix } from "../domain/scorecard/mix.ts";
import { MAIN_WINDOW, WINDOWS } from "../domain/scorecard/outcomes.ts";
import type { Interval, SampleSize, Showing } from "../domain/scorecard/overlap.ts";
import { LEAST_INDEPENDENT, LEAST_SAMPLES } from "../domain/scorecard/overlap.ts";
import { BAR } from "../domain/scorecard/patterns.ts";
import type { WindowScore } from "../domain/scorecard/scorecard.ts";
import type { Block, Column, Document, Tone } from "../domain/words/document.ts";
import {
  documentOf,
  heading,
  listOf,
  nextStep,
  paragraph,
  section,
  tableOf,
  toned,
  warningsOf,
} from "../domain/words/document.ts";
import type { Text } from "../domain/words/phrase.ts";
import { phrase, sentences, termOf } from "../domain/words/phrase.ts";
import { change, gain } from "./figures.ts";
import { defineReport } from "./report.ts";

const SHOWN_REJECTIONS = 10;

const rate = (value: number | null): Text => (value === null ? phrase("figure.none") : formatShare(value, 0));
const saving = (value: number): Text => signed(formatShare(value, 2));
const range = (interval: Interval | null, write: (value: number) => Text): Text =>
  interval ? phrase("figure.range", { low: write(interval[0]), high: write(interval[1]) }) : "";
const size = ({ samples, effectiveSamples }: SampleSize): string => `${samples} (${Math.round(effectiveSamples)})`;

const showing = (finding: Showing, better: Text, worse: Text): Text =>
  ({ better, worse, unclear: phrase("score.unclear"), "too-few": phrase("score.tooFew") })[finding];

const TONES: Record<Showing, Tone> = { better: "good", worse: "bad", unclear: "muted", "too-few": "muted" };

const gradeTable = (by: Grades): Block =>
  tableOf(
    Object.entries(by).flatMap(([group, grades]) => grades.map((grade) => ({ ...grade, group }))),
    [phrase("score.who"), ({ name }) => termOf(name)],
    [phrase("score.by"), ({ group }) => toned("muted", termOf(group))],
    [phrase("score.calls"), size, "numeric"],
    [phrase("score.right"), ({ hitRate }) => rate(hitRate), "numeric"],
    [phrase("score.base"), ({ baseRate }) => rate(baseRate), "numeric"],
    [phrase("score.interval"), ({ tooFew, interval }) => (tooFew ? "" : range(interval, rate)), "numeric"],
    [
      phrase("score.brier"),
      ({ brier, baseBrier }) => (brier === null ? "" : `${brier.toFixed(2)} (${baseBrier?.toFixed(2)})`),
      "numeric",
    ],
    ["", ({ finding }) => toned(TONES[finding], showing(finding, phrase("score.beats"), phrase("score.trails")))],
  );

function comparisonItem({
  kind,
  name,
  samples,
  differed,
  hitRate,
  rivalHitRate,
  edge,
  interval,
  finding,
}: Comparison): [Text, Text[]] {
  const answer =
    finding === "unclear" && differed === 0
      ? phrase("score.same")
      : showing(finding, phrase("score.yes"), phrase("score.no"));
  // The answer rests on the edge. A HOLD is right less often than a BUY, so raw hit rates can point the other way.
  const figures = {
    ours: rate(hitRate),
    theirs: rate(rivalHitRate),
    edge: signed(formatShare(edge, 0)),
    differed,
    samples,
  };
  const within =
    interval && phrase("score.edgeWithin", { interval: range(interval, (end) => signed(formatShare(end, 0))) });
  return [phrase(`score.did.${kind}`, { name, answer }), [sentences(phrase("score.edge", figures), within)]];
}

const windowBlocks = ({ by, comparisons, interventions, rejections }: WindowScore): Document =>
  documentOf(
    gradeTable(by),
    listOf(comparisons.map(comparisonItem)),
    section(
      phrase("score.sayingNo"),
      tableOf(
        interventions,
        [phrase("score.who"), ({ name }) => name],
        [phrase("score.by"), ({ kind }) => toned("muted", termOf(kind))],
        [phrase("score.times"), size, "numeric"],
        [phrase("score.savedEach"), ({ saved }) => change(saved, 2), "numeric"],
        [phrase("score.interval"), ({ interval }) => range(interval, saving), "numeric"],
        ["", ({ finding }) => toned(TONES[finding], showing(finding, phrase("score.saves"), phrase("score.costs")))],
      ),
    ),
    tableOf(
      rejections.slice(-SHOWN_REJECTIONS),
      [phrase("score.rejected"), ({ ticketId }) => ticketId],
      [phrase("score.on"), ({ date }) => date],
      [phrase("orders.side"), ({ side }) => termOf(side)],
      [phrase("orders.symbol"), ({ symbol }) => symbol],
      [phrase("score.saved"), ({ amount, currency }) => gain(amount, currency), "numeric"],
    ),
  );

const mixTable = (mixes: Mix[]): Block =>
  tableOf(
    mixes,
    [phrase("report.model"), ({ model }) => model],
    [phrase("score.prompts"), ({ promptHash }) => promptHash ?? ""],
    [phrase("score.verdicts"), ({ verdicts }) => String(verdicts), "numeric"],
    ...VERDICTS.map((verdict): Column<Mix> => [termOf(verdict), ({ shares }) => rate(shares[verdict]), "numeric"]),
  );

function scorecardDocument(card: ResultOf<typeof scorecard>, days: number): Document {
  const blocksOf = (windows: WindowScore[]): Document =>
    windows.filter((score) => score.days === days).flatMap(windowBlocks);
  const [clean, tainted] = [blocksOf(card.windows), blocksOf(card.contaminated)];
  const counts = (["scored", "pending", "unpriced", "failed", "contaminated"] as const)
    .filter((name, index) => index < 2 || card.verdicts[name] > 0)
    .map((name) => phrase(`score.${name}`, { count: card.verdicts[name] }));
  return documentOf(
    heading(phrase("score.title", { days, day: card.asOf })),
    paragraph(toned("muted", phrase("score.counts", { days: MAIN_WINDOW, counts }))),
    clean.length > 0 ? clean : nextStep(phrase("score.none", { days }), "run"),
    tainted.length > 0 && [paragraph(toned("warn", phrase("score.apart"))), ...tainted],
    clean.length + tainted.length > 0 &&
      paragraph(toned("muted", phrase("score.onCounts", { samples: LEAST_SAMPLES, independent: LEAST_INDEPENDENT }))),
    mixTable(card.mixes),
    warningsOf(card.warnings),
  );
}

export const report = defineReport({
  operation: scorecard,
  about: phrase("about.scorecard"),
  view: z.object({ window: z.enum(WINDOWS.map(String)).default(String(MAIN_WINDOW)) }),
  flags: { window: [`the window to show: ${WINDOWS.join(", ")} (default: ${MAIN_WINDOW})`, "days"] },
  examples: ["scorecard", "scorecard --window 7"],
  document: (card, _, { window }) => scorecardDocument(card, Number(window)),
});

export const dreamDocument = ({ tested, written, insights, warnings }: ResultOf<typeof dream>): Document =>
  documentOf(
    paragraph(tested === 0 ? phrase("dream.tooShort") : phrase("job.dreamt", { tested, written: written.length })),
    listOf(written),
    listOf(insights.map(({ lesson, expires }) => phrase("dream.until", { lesson, day: expires }))),
    paragraph(
      toned(
        "muted",
        phrase("dream.bar", {
          samples: BAR.samples,
          independent: BAR.effectiveSamples,
          points: 100 * BAR.lift,
          luck: 100 * BAR.falseAlarm,
        }),
      ),
    ),
    warningsOf(warnings),
  );
