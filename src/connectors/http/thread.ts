import { once } from "node:events";
import { MessageChannel, type MessagePort, parentPort, Worker, workerData } from "node:worker_threads";
import { asDeskError } from "../../desk/describe-error.ts";
import type { Desk } from "../../desk/desk.ts";
import { DeskError, failed, messageOf } from "../../domain/errors.ts";
import { deskSource, type OpenOptions } from "../../open-desk.ts";

type Answer<Result> = { result: Result } | { failure: Pick<DeskError, "kind" | "code" | "said"> };

export interface DeskThread<Call, Result> {
  /** The first call starts the thread, and so does the first after it has ended. */
  call(call: Call): Promise<Result>;
  /** Makes a last call, if the thread is there to take it, and ends it. */
  end(last: Call): Promise<void>;
}

/** A thread with the desk open. Its `file` is beside the bundle, so this works only in the built package. */
export function deskThread<Call, Result>(
  file: string,
  { dir, asOf, prices }: OpenOptions,
  notify: (message: string) => void,
): DeskThread<Call, Result> {
  let thread: { worker: Worker; waiting: Set<(answer: Answer<Result>) => void> } | undefined;

  function start(): NonNullable<typeof thread> {
    const worker = new Worker(new URL(file, import.meta.url), { workerData: { dir, asOf, prices } });
    const waiting = new Set<(answer: Answer<Result>) => void>();
    worker.on("message", notify).unref();
    once(worker, "exit")
      .then(() => "It was stopped.", messageOf)
      .then((why) => {
        thread = undefined;
        const failure = failed("THREAD_ENDED", `One of the server's threads has ended. ${why}`);
        for (const tell of waiting) tell({ failure });
      });
    return { worker, waiting };
  }

  async function call(asked: Call): Promise<Result> {
    thread ??= start();
    const { worker, waiting } = thread;
    const { port1, port2: reply } = new MessageChannel();
    worker.postMessage({ asked, reply }, [reply]);
    const answer = await new Promise<Answer<Result>>((resolve) => {
      const tell = (told: Answer<Result>): void => {
        waiting.delete(tell);
        port1.close();
        resolve(told);
      };
      waiting.add(tell);
      port1.once("message", tell);
    });
    if ("result" in answer) return answer.result;
    throw new DeskError(answer.failure.kind, answer.failure.code, answer.failure.said);
  }

  return {
    call,
    async end(last) {
      if (thread) await call(last);
      await thread?.worker.terminate();
    },
  };
}

/** The other side, which a thread's file calls once. */
export function answerCalls<Call, Result>(
  open: (source: () => Promise<Desk>) => (call: Call) => Promise<Result>,
): void {
  const notify = (message: string): void => parentPort?.postMessage(message);
  const answer = open(deskSource({ ...workerData, ports: { notify } }));
  parentPort?.on("message", ({ asked, reply }: { asked: Call; reply: MessagePort }) => {
    answer(asked).then(
      (result) => reply.postMessage({ result }),
      (error: unknown) => {
        const { kind, code, said } = asDeskError(error);
        reply.postMessage({ failure: { kind, code, said } });
      },
    );
  });
}
