import { statusAt, type TaskStatus, unstoredStatus } from "../../../desk/peers/openinvest/task-status.ts";
import { DeskError } from "../../../domain/errors.ts";
import type { Follow, StreamEvent } from "../streams.ts";
import type { RunBoard } from "./run-board.ts";

const PATIENCE_MS = 20 * 60_000;

const hasEnded = ({ status }: TaskStatus): boolean => status === "done" || status === "error";

const eventOf = (data: TaskStatus, id?: number): StreamEvent => ({
  event: hasEnded(data) ? data.status : "progress",
  id,
  data,
});

/** One event for each line of the run after `lastSeen`, with the line's number as its id. The ending is always sent. */
export const followRun = (board: RunBoard, given: string, lastSeen: number): Follow =>
  async function* (pause) {
    let [id, sent, toldQueued, heardAt] = [given, lastSeen, false, performance.now()];
    do {
      const found = await board.look(id).catch((error: unknown) => {
        if (error instanceof DeskError && error.code === "UNKNOWN_RUN") return null;
        throw error;
      });
      if (!found) return yield { event: "not_found", data: { task_id: id } };
      if ("run" in found) {
        // "last" must keep meaning the run that it first meant.
        id = found.report.runId;
        const [lines, now] = [found.run.events.length, statusAt(found)];
        if (sent < lines) heardAt = performance.now();
        while (sent < lines - 1) yield eventOf(statusAt(found, ++sent), sent);
        if (sent < lines || hasEnded(now)) yield eventOf(now, lines);
        if (hasEnded(now)) return;
        sent = lines;
      } else if (found.failure || !toldQueued) {
        yield eventOf(unstoredStatus(id, found));
        if (found.failure) return;
        toldQueued = true;
      }
      if (performance.now() - heardAt > PATIENCE_MS) return yield { event: "timeout", data: { task_id: id } };
    } while (await pause());
  };
