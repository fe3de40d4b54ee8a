import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { packagePath } from "../../adapters/templates.ts";
import type { Desk } from "../../desk/desk.ts";
import { notePort } from "../../desk/passkeys/address.ts";
import { failed, messageOf } from "../../domain/errors.ts";
import { deskSource, type OpenOptions } from "../../open-desk.ts";
import { createApp } from "./app.ts";
import { type Conductor, conductorHere } from "./committee/conductor.ts";
import { type Reader, readHere } from "./reading/reads.ts";
import { tokensFor } from "./tokens.ts";

export interface ServerOptions {
  /** The desk, as `openDesk` takes it. */
  where?: OpenOptions;
  /** 0 takes any free one. By default `serve.port`, else 8765 or, if that is taken, any free one. */
  port?: number;
  /** Makes new tokens, which ends the old ones. */
  newToken?: boolean;
  /** By default, runs share the server's thread. */
  conductor?: Conductor;
  /** By default, so do reads. */
  reader?: Reader;
  /** The folder of the built dashboard. */
  assets?: string;
}

export interface RunningServer {
  url: string;
  token: string;
  /** The dashboard's address, with its read-only token. */
  dashboard: string;
  /** The desk as its settings now are, for whatever else the process runs. */
  source(): Promise<Desk>;
  /** Stops runs where they can be resumed, and closes every connection. */
  close(): Promise<void>;
}

const USUAL_PORT = 8765;

async function listen(server: Server, port: number | undefined): Promise<void> {
  try {
    await once(server.listen(port ?? USUAL_PORT, "127.0.0.1"), "listening");
  } catch (error) {
    if (port === undefined) return listen(server, 0);
    throw failed("PORT_TAKEN", `Port ${port} cannot be used (${messageOf(error)}). Give another with --port.`);
  }
}

export async function startServer(options: ServerOptions = {}): Promise<RunningServer> {
  const source = deskSource(options.where);
  const desk = await source();
  const { conductor = conductorHere(source), reader = readHere, assets = packagePath("dist", "dashboard") } = options;
  const tokens = await tokensFor(desk, options.newToken ?? false);
  const app = createApp({ source, tokens, conductor, reader, assets });
  // The model and broker clients in this process need the real `Request` and `Response`.
  const server = createServer(getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  await listen(server, options.port ?? desk.settings.serve.port);
  // It listens on a port, not on a pipe.
  const { port } = server.address() as AddressInfo;
  // A config folder that cannot be written holds no passkeys either.
  await notePort(desk, port).catch(() => {});
  const url = `http://127.0.0.1:${port}`;
  return {
    url,
    token: tokens.full,
    dashboard: `${url}/#token=${tokens.viewer}`,
    source,
    async close() {
      server.close().closeAllConnections();
      await conductor.stop();
    },
  };
}
