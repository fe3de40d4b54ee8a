import type { Desk } from "../desk/desk.ts";
import { readRun } from "../desk/runs/read-run.ts";
import { actionInWords } from "../domain/committee/results/explanation.ts";
import type { CandidateReport, RunReport } from "../domain/committee/results/report.ts";
import { type Document, documentOf, warningsOf } from "../domain/words/document.ts";
import type { Text } from "../domain/words/phrase.ts";
import { costTable, runWarnings } from "./run.ts";
import { sourcesBlocks } from "./sources.ts";

/** A run as a page shows it: the report, with what the terminal says of it in the same words. */
export interface RunPage extends Omit<RunReport, "candidates"> {
  candidates: (CandidateReport & { outcome: Text })[];
  /** What it could not check, and whether a model may have known what followed. */
  cautions: Document;
  /** The models, what they cost, and where the prices came from. */
  workings: Document;
}

export async function runPage(desk: Desk, runId: string): Promise<RunPage> {
  const report = await readRun.phrased(desk, { runId });
  return {
    ...report,
    candidates: report.candidates.map((heard) => ({ ...heard, outcome: actionInWords(heard) })),
    cautions: documentOf(warningsOf(runWarnings(report))),
    workings: documentOf(costTable(report), sourcesBlocks(report.sources)),
  };
}
