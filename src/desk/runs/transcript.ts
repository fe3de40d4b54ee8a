import { explainCandidate, titleOf } from "../../domain/committee/results/explanation.ts";
import type { CandidateReport, RunReport } from "../../domain/committee/results/report.ts";

/** Headlines and model prose stay text: no link, image or tag comes alive in a Markdown viewer. */
const asText = (text: string): string =>
  text.replace(/[\\`*_[\]<>|~&]/g, "\\$&").replace(/^[#+=-]|(?<=^\d+)[.)](?= )|:(?=\/\/)|(?<=www)\./g, "\\$&");

/** Symbols hold no character that a file system refuses, so `A.B` and `A=B` keep their own files. */
export const transcriptFile = (day: string, symbol: string): string => `daily/${day}/${symbol}.md`;

export const transcriptHeading = ({ runId }: RunReport): string => `## Run ${runId}`;

/** One run's part of a symbol's transcript for the day. */
export function transcriptOf(report: RunReport, candidate: CandidateReport): string {
  const passages = explainCandidate(report, candidate).map(({ heading, lines }) =>
    [
      `### ${heading}\n`,
      ...lines.flatMap(({ text, under }) => [`- ${asText(text)}`, ...under.map((claim) => `  - ${asText(claim)}`)]),
    ].join("\n"),
  );
  const about = `${asText(titleOf(candidate))}. Heard at ${report.at.slice(11, 16)} UTC by ${report.analysts}.`;
  return `${[transcriptHeading(report), about, ...passages].join("\n\n")}\n`;
}
