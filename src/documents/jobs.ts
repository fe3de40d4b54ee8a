import { jobs, type Standing } from "../desk/jobs/standing.ts";
import { localTime } from "../domain/schedule/slots.ts";
import type { Cell, Document } from "../domain/words/document.ts";
import { documentOf, nextStep, tableOf, toned, warningsOf } from "../domain/words/document.ts";
import { phrase } from "../domain/words/phrase.ts";
import { defineReport } from "./report.ts";

export const ADD_A_JOB = 'config set schedule.jobs.stops "sync every 5 minutes while the market is open"';

export function jobsDocument(standings: Standing[]): Document {
  if (standings.length === 0) return [nextStep(phrase("jobs.none"), ADD_A_JOB)];
  const stateOf = ({ state, problem }: Standing): Cell =>
    toned(problem ? "bad" : "good", phrase(`jobs.state.${state}`));
  return documentOf(
    tableOf(
      standings,
      [phrase("jobs.job"), ({ name }) => toned("strong", name)],
      [phrase("jobs.does"), ({ does }) => does],
      [phrase("orders.state"), stateOf],
      [
        phrase("jobs.last"),
        ({ last, timezone }) => (last ? localTime(last.startedAt, timezone) : phrase("jobs.never")),
      ],
      [phrase("jobs.next"), ({ next, timezone }) => localTime(next, timezone)],
      [phrase("jobs.zone"), ({ timezone }) => timezone],
    ),
    warningsOf(
      standings.map(({ name, problem }) => problem && phrase("common.labelled", { label: name, text: problem })),
    ),
  );
}

export const report = defineReport({
  operation: jobs,
  about: phrase("about.jobs"),
  document: (result) => jobsDocument(result.jobs),
});
