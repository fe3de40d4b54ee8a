import { recipientsOf } from "../connectors/chat/bots.ts";
import { type Chat, startChat } from "../connectors/chat/chat.ts";
import { pause } from "../connectors/chat/transport.ts";
import { scheduler } from "../connectors/schedule/scheduler.ts";
import { describeError } from "../desk/describe-error.ts";
import type { Desk } from "../desk/desk.ts";
import { BACKGROUND_LOCK, lease } from "../desk/lease.ts";
import type { Text } from "../domain/words/phrase.ts";
import { textOf } from "../domain/words/phrase.ts";

const REPEAT_AFTER_MS = 3_600_000;
const MOST_WARNINGS = 200;

/** Says the same thing once an hour at most, and only so many things, since strangers can cause them. */
function sparingly(say: (message: string) => void): (text: Text) => void {
  const said = new Set<string>();
  return (text) => {
    const message = textOf(text);
    if (said.has(message) || said.size >= MOST_WARNINGS) return;
    said.add(message);
    setTimeout(() => said.delete(message), REPEAT_AFTER_MS).unref();
    say(message);
  };
}

/**
 * Runs the jobs and bots that desk.md turns on, and follows its changes. It looks at the clock often and sets no long
 * timer, so a machine that slept catches up as it wakes. A second `serve` on the desk stands by.
 */
export function startBackground(
  source: () => Promise<Desk>,
  say: (message: string) => void,
  tickMs = 1000,
): { stop(): Promise<void> } {
  const warn = sparingly(say);
  const report = (error: unknown): void => warn(describeError(error).message);
  const stopping = new AbortController();
  const turn = lease(BACKGROUND_LOCK);
  const jobs = scheduler(warn);
  let chat: Chat | undefined;

  async function tick(desk: Desk): Promise<void> {
    if (!(await turn.take(desk.store)))
      return warn("Another process runs this desk's jobs and bots, so this one stands by.");
    jobs.tick(desk).catch(report);
    if (recipientsOf(desk.settings.chat).length > 0) chat ??= await startChat(desk, source, warn);
    await chat?.tick(desk);
  }

  async function shut(error: unknown): Promise<void> {
    warn(`No job will run until this is mended. ${describeError(error).message}`);
    await Promise.all([jobs.pause(), chat?.shut(error)]);
  }

  async function loop(): Promise<void> {
    while (!stopping.signal.aborted) {
      await source().then(tick, shut).catch(report);
      await pause(tickMs, stopping.signal);
    }
    await Promise.all([jobs.stop(), chat?.stop()]).finally(turn.release);
  }

  const looping = loop().catch(report);
  return {
    stop() {
      stopping.abort();
      return looping;
    },
  };
}
