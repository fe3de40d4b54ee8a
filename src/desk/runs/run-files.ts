import * as z from "zod";
import type { RunInputs } from "../../domain/committee/inputs.ts";
import { type Run, type RunEvent, type RunHappening, withEvents } from "../../domain/committee/run.ts";
import { badInput, failed } from "../../domain/errors.ts";
import { hint } from "../../domain/words/hint.ts";
import { phrase } from "../../domain/words/phrase.ts";
import { showsYet } from "../account/state-then.ts";
import type { Desk } from "../desk.ts";

const INDEX_FILE = "runs/index.txt";
const inputsFile = (id: string): string => `runs/${id}/inputs.json`;
export const eventsFile = (id: string): string => `runs/${id}/events.jsonl`;

export const runIdField = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^(?:[0-9a-f]{12}|last)$/, hint(phrase("run.idHint")));

export const newRunId = (desk: Desk): string => desk.newId().replaceAll("-", "").slice(-12);

/** Held by whichever process is answering a run's tasks, so that two never pay for the same one. */
export const drivingLock = (id: string): string => `run-${id}`;

/** Newest first. */
export const runIds = async (desk: Desk): Promise<string[]> =>
  (await desk.store.read(INDEX_FILE))?.match(/^[0-9a-f]{12}$/gm)?.reverse() ?? [];

/** The latest runs that had been made by the desk's date. */
export async function runIdsThen(desk: Desk, limit: number): Promise<string[]> {
  const ids = await runIds(desk);
  if (!desk.clock.pinned) return ids.slice(0, limit);
  const made: string[] = [];
  for (const id of ids) {
    // One that cannot be read is left for its reader to name.
    const at = await loadRun(desk, id).then(
      ({ inputs }) => inputs.at,
      () => "",
    );
    if (showsYet(desk, at) && made.push(id) === limit) break;
  }
  return made;
}

export async function createRun(desk: Desk, inputs: RunInputs): Promise<Run> {
  const text = JSON.stringify(inputs);
  await desk.journal.raiseFormat();
  await desk.store.replace(inputsFile(inputs.id), text);
  await desk.store.append(INDEX_FILE, `${inputs.id}\n`);
  // Read back, so that the first process sees exactly what any later one will.
  return { inputs: JSON.parse(text), events: [] };
}

function parsed<Value>(text: string, place: string): Value {
  try {
    return JSON.parse(text);
  } catch {
    throw failed("DAMAGED_RUN", phrase("run.damaged", { place }));
  }
}

/** A last line with no end is being written, or was cut by a crash. It does not count. */
function caughtUp(run: Run, text: string): Run {
  const known = run.events.length;
  const lines = text.split("\n").slice(known, -1);
  const events = lines.map((line, index) =>
    parsed<RunEvent>(line, `${eventsFile(run.inputs.id)} line ${known + index + 1}`),
  );
  return events.length > 0 ? withEvents(run, events) : run;
}

/** A run with the events that were added since it was read. It is the same object when there are none. */
export const refreshRun = async (desk: Desk, run: Run): Promise<Run> =>
  caughtUp(run, (await desk.store.read(eventsFile(run.inputs.id))) ?? "");

export async function loadRun(desk: Desk, given: string): Promise<Run> {
  const id = runIdField.safeParse(given === "last" ? (await runIdsThen(desk, 1))[0] : given).data;
  const text = id && (await desk.store.read(inputsFile(id)));
  if (!id || !text) throw badInput("UNKNOWN_RUN", phrase("run.unknown", { id: JSON.stringify(given.slice(0, 40)) }));
  return refreshRun(desk, { inputs: parsed(text, inputsFile(id)), events: [] });
}

/** Locks, catches up, decides and appends. `decide` must not use the network. */
export const appendEvents = (
  desk: Desk,
  known: Run,
  decide: (run: Run) => RunHappening[] | Promise<RunHappening[]>,
): Promise<Run> =>
  desk.store.lock("runs", async () => {
    const file = eventsFile(known.inputs.id);
    const text = (await desk.store.read(file)) ?? "";
    const whole = text.slice(0, text.lastIndexOf("\n") + 1);
    if (whole !== text) await desk.store.truncate(file, Buffer.byteLength(whole));
    const run = caughtUp(known, whole);
    const events = (await decide(run)).map((happening) => ({ at: desk.clock.wall(), ...happening }));
    if (events.length === 0) return run;
    await desk.store.append(file, events.map((event) => `${JSON.stringify(event)}\n`).join(""));
    return withEvents(run, events);
  });
