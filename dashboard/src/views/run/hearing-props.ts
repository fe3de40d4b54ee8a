import type { RunPage } from "../../../../src/documents/run-page.ts";
import type { Spoken } from "../../../../src/domain/words/phrase.ts";

export interface HearingProps {
  report: Spoken<RunPage>;
  candidate: Spoken<RunPage>["candidates"][number];
}
