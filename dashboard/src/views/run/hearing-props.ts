import type { CandidateReport, RunReport } from "../../../../src/domain/committee/results/report.ts";
import type { Spoken } from "../../../../src/domain/words/phrase.ts";

export interface HearingProps {
  report: Spoken<RunReport>;
  candidate: Spoken<CandidateReport>;
}
