import type { Desk } from "../../../desk/desk.ts";
import { parseInput, voiceOf } from "../../../desk/operation.ts";
import { runIdField } from "../../../desk/runs/run-files.ts";
import { callReport } from "../../../documents/report.ts";
import { runPage } from "../../../documents/run-page.ts";
import { spoken } from "../../../domain/words/phrase.ts";
import { methodOf, OPERATIONS, REPORT_PATHS } from "../routes.ts";

type Input = Record<string, unknown>;

interface Read {
  /** A caller who may act gets a sync before it. */
  syncFirst?: boolean;
  answer(desk: Desk, input: Input): Promise<object>;
}

/** Each GET under /api that works figures out, by its path. None writes or sends. */
export const READS = new Map<string, Read>([
  ...OPERATIONS.filter(([, { spec }]) => methodOf(spec) === "get").map(([path, { spec, phrased }]): [string, Read] => [
    path,
    { syncFirst: spec.syncFirst, answer: phrased },
  ]),
  ...[...REPORT_PATHS].map(([path, report]): [string, Read] => [
    `/documents${path}`,
    {
      syncFirst: report.operation.spec.syncFirst,
      // A page that draws a chart beside the document asks for the result too, so that it is worked out once.
      async answer(desk, { result: wanted, ...input }) {
        const { document, result } = await callReport(report, desk, input, false);
        return { document: document(), ...(wanted === "true" && { result }) };
      },
    },
  ]),
  ["/documents/runs/:runId", { answer: (desk, { runId }) => runPage(desk, parseInput(runIdField, runId)) }],
]);

/** Answers one of `READS` as JSON. */
export type Reader = (desk: Desk, path: string, input: Input) => Promise<string>;

export const readHere: Reader = async (desk, path, input) =>
  JSON.stringify(spoken(await READS.get(path)?.answer(desk, input), voiceOf(desk)));
