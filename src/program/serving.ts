import { say } from "../connectors/cli/action.ts";
import { conductorOnThread } from "../connectors/http/committee/threaded-conductor.ts";
import { readerOnThreads } from "../connectors/http/reading/threaded-reader.ts";
import { type RunningServer, type ServerOptions, startServer } from "../connectors/http/server.ts";

/** Starts something beside the server, and gives what stops it. */
export type Companion = (server: RunningServer) => Promise<() => unknown>;

/** Serves, prints the address, and resolves after Ctrl-C, once everything has stopped. A second Ctrl-C ends at once. */
export async function serveUntilStopped(options: ServerOptions, companions: Companion[] = []): Promise<void> {
  const { where = {} } = options;
  const server = await startServer({
    ...options,
    conductor: conductorOnThread(where, say),
    reader: readerOnThreads(where, say),
  });
  const stops: (() => unknown)[] = [server.close];
  try {
    const stopped = new Promise<void>((resolve) => {
      const stop = (): void => {
        process.off("SIGINT", stop).off("SIGTERM", stop);
        resolve();
      };
      process.on("SIGINT", stop).on("SIGTERM", stop);
    });
    for (const companion of companions) stops.push(await companion(server));
    const { url, token, dashboard } = server;
    process.stdout.write(`${JSON.stringify({ url, token, dashboard })}\n`);
    say(
      `\nOpen the dashboard at ${dashboard}\nThat link can only look: acting takes a passkey. Ctrl-C stops the server.`,
    );
    await stopped;
  } finally {
    await Promise.all(stops.map((stop) => stop()));
  }
}
