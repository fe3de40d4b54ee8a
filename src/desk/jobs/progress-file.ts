import * as z from "zod";
import type { Job } from "../../domain/schedule/job.ts";
import type { Progress } from "../../domain/schedule/progress.ts";
import type { Phrase } from "../../domain/words/phrase.ts";
import { isPhrase } from "../../domain/words/phrase.ts";
import type { Store } from "../ports/store.ts";
import { readStateFile } from "../state-file.ts";

const FOLDER = ".countersign/jobs";
const fileOf = (name: string): string => `${FOLDER}/${name}.json`;

const instant = z.iso.datetime();

const shape: z.ZodType<Progress> = z.object({
  plan: z.string(),
  through: instant,
  tries: z.number(),
  last: z
    .object({
      startedAt: instant,
      endedAt: instant.nullable(),
      failure: z.string().nullable(),
      message: z.union([z.string(), z.custom<Phrase>(isPhrase)]),
    })
    .nullable(),
});

/** Held for as long as a job's work goes on, past its deadline too. */
export const jobLock = (name: string): string => `job-${name}`;

/** Jobs take turns. A sync has a lane of its own, so that a stop never waits for a long run. */
export const laneOf = ({ does }: Job): string => (does === "sync" ? "jobs-sync" : "jobs");

export const readProgress = (store: Store, name: string): Promise<Progress | null> =>
  readStateFile(store, fileOf(name), shape);

export const writeProgress = (store: Store, name: string, progress: Progress): Promise<void> =>
  store.replace(fileOf(name), JSON.stringify(progress));

/** A job that was taken out and put back months later must not catch up on those months. */
export async function forgetAllBut(store: Store, names: string[]): Promise<void> {
  for (const file of await store.list(FOLDER)) {
    if (file.endsWith(".json") && !names.includes(file.slice(0, -5))) await store.remove(`${FOLDER}/${file}`);
  }
}
