import { VERDICTS } from "../../domain/committee/verdict.ts";
import { formatMoney, formatShare, signed } from "../../domain/money/format.ts";
import type { Comparison } from "../../domain/scorecard/comparisons.ts";
import type { Grades } from "../../domain/scorecard/grades.ts";
import type { Intervention, Rejection } from "../../domain/scorecard/interventions.ts";
import type { Mix } from "../../domain/scorecard/mix.ts";
import { MAIN_WINDOW } from "../../domain/scorecard/outcomes.ts";
import {
  type Interval,
  LEAST_INDEPENDENT,
  LEAST_SAMPLES,
  type SampleSize,
  type Showing,
} from "../../domain/scorecard/overlap.ts";
import type { Scorecard, WindowScore } from "../../domain/scorecard/scorecard.ts";
import { textOf } from "../../domain/words/phrase.ts";
import {
  blocks,
  bold,
  dim,
  gainColour,
  green,
  hanging,
  nextStep,
  red,
  table,
  warningLines,
  wrap,
  yellow,
} from "../../terminal/layout.ts";

const SHOWN_REJECTIONS = 10;
const ON_COUNTS =
  "In brackets after a count: what those calls are worth as independent ones, since their windows overlap. " +
  `A finding takes ${LEAST_SAMPLES} calls worth ${LEAST_INDEPENDENT}.`;

const share = (value: number | null): string => (value === null ? "n/a" : formatShare(value, 0));
const saving = (value: number): string => signed(formatShare(value, 2));
const range = (interval: Interval | null, format: (value: number) => string): string =>
  interval?.map((end) => format(end)).join(" to ") ?? "";
const size = ({ samples, effectiveSamples }: SampleSize): string => `${samples} (${Math.round(effectiveSamples)})`;

function findingText(finding: Showing, better: string, worse: string): string {
  return { better: green(better), worse: red(worse), unclear: "no clear difference", "too-few": dim("too few to say") }[
    finding
  ];
}

function gradeTable(by: Grades): string {
  const rows = Object.entries(by).flatMap(([heading, grades]) =>
    grades.map((grade, index) => [
      index === 0 ? dim(heading) : "",
      grade.name,
      size(grade),
      share(grade.hitRate),
      share(grade.baseRate),
      grade.tooFew ? "" : range(grade.interval, share),
      grade.brier === null ? "" : `${grade.brier.toFixed(2)} (${grade.baseBrier?.toFixed(2)})`,
      findingText(grade.finding, "beats the base rate", "worse than the base rate"),
    ]),
  );
  return table(["", "", ">Calls", ">Right", ">Base", ">95% interval", ">Brier (base)", ""], rows);
}

function comparisonText(comparison: Comparison): string {
  const { name, rival, samples, differed, hitRate, rivalHitRate, edge, finding } = comparison;
  const answer =
    finding === "unclear" && differed === 0 ? "they never differed" : findingText(finding, "yes", "no, it did worse");
  // The answer rests on the edge. A HOLD is right less often than a BUY, so raw hit rates can point the other way.
  const detail =
    `Right ${share(hitRate)} against ${share(rivalHitRate)}, an edge of ${signed(share(edge))} after their base rates. ` +
    `They differed in ${differed} of ${samples} cases.`;
  return `Did ${textOf(name)} beat ${textOf(rival)}?  ${answer}\n${dim(hanging("  ", detail))}`;
}

const interventionTable = (interventions: Intervention[]): string =>
  table(
    ["", "", ">Times", ">Saved each time", ">95% interval", ""],
    interventions.map((item) => [
      dim(item.kind),
      textOf(item.name),
      size(item),
      gainColour(saving(item.saved)),
      range(item.interval, saving),
      findingText(item.finding, "it saves money", "it costs money"),
    ]),
  );

const rejectionTable = (rejections: Rejection[]): string =>
  table(
    ["You rejected", "On", "", ">Saved"],
    rejections
      .slice(-SHOWN_REJECTIONS)
      .map(({ ticketId, date, side, symbol, amount, currency }) => [
        ticketId,
        date,
        `${side} ${symbol}`,
        gainColour(signed(formatMoney(amount, currency))),
      ]),
  );

const mixTable = (mixes: Mix[]): string =>
  table(
    ["Model", "Prompts", ">Verdicts", ...VERDICTS.map((verdict) => `>${verdict}`)],
    mixes.map(({ model, promptHash, verdicts, shares }) => [
      model,
      promptHash ?? "",
      String(verdicts),
      ...VERDICTS.map((verdict) => share(shares[verdict])),
    ]),
  );

const windowText = ({ by, comparisons, interventions, rejections }: WindowScore): string =>
  blocks(
    by.role.length > 0 && gradeTable(by),
    comparisons.map(comparisonText).join("\n"),
    interventions.length > 0 &&
      `${bold("What saying no was worth")}, as a share of a full position\n${interventionTable(interventions)}`,
    rejections.length > 0 && rejectionTable(rejections),
  );

export function scorecardText(card: Scorecard & { warnings: string[] }, days: number): string {
  const [clean, tainted] = [card.windows, card.contaminated].map((windows) =>
    windows
      .filter((window) => window.days === days)
      .map(windowText)
      .join(""),
  );
  const counts = Object.entries(card.verdicts).flatMap(([name, count], index) =>
    count > 0 || index < 2 ? `${count} ${name}` : [],
  );
  const apart =
    "The model may have read how these turned out, so they count for nothing above. See cutoffs in docs/scorecard.md.";
  return blocks(
    `${bold(`The desk's calls after ${days} days`)}, as of ${card.asOf}\n${dim(`Verdicts at ${MAIN_WINDOW} days: ${counts.join(", ")}`)}`,
    clean || nextStep(`No clean verdict is ${days} days old yet. Each run adds some:`, "run"),
    tainted && `${yellow(wrap(apart).join("\n"))}\n\n${tainted}`,
    (clean || tainted) && dim(wrap(ON_COUNTS).join("\n")),
    card.mixes.length > 0 && mixTable(card.mixes),
    warningLines(card.warnings),
  );
}
