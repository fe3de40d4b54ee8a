import { explainCandidate, passageBlocks, titleOf } from "../../domain/committee/results/explanation.ts";
import type { CandidateReport, RunReport } from "../../domain/committee/results/report.ts";
import { paragraph } from "../../domain/words/document.ts";
import { markdownText } from "../../domain/words/markdown.ts";
import { PLAIN_ENGLISH, textOf } from "../../domain/words/phrase.ts";

/** Symbols hold no character that a file system refuses, so `A.B` and `A=B` keep their own files. */
export const transcriptFile = (day: string, symbol: string): string => `daily/${day}/${symbol}.md`;

export const transcriptHeading = ({ runId }: RunReport): string => `## Run ${runId}`;

/** One run's part of a symbol's transcript for the day. */
export function transcriptOf(report: RunReport, candidate: CandidateReport): string {
  const about = `${textOf(titleOf(candidate))}. Heard at ${report.at.slice(11, 16)} UTC by ${textOf(report.analysts)}.`;
  const document = [paragraph(about), ...explainCandidate(report, candidate).flatMap(passageBlocks)];
  return `${transcriptHeading(report)}\n\n${markdownText(document, PLAIN_ENGLISH, 3)}\n`;
}
