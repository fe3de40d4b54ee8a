import { Hono } from "hono";
import { compress } from "hono/compress";
import { secureHeaders } from "hono/secure-headers";
import { callFresh, syncBeforeLooking } from "../../desk/account/sync-account.ts";
import type { Desk } from "../../desk/desk.ts";
import { voiceOf } from "../../desk/operation.ts";
import { badInput } from "../../domain/errors.ts";
import { spoken } from "../../domain/words/phrase.ts";
import { dashboardAssets } from "./assets.ts";
import { followChanges } from "./changes.ts";
import type { Conductor } from "./committee/conductor.ts";
import { committeeRoutes } from "./committee/routes.ts";
import { type RunBoard, runBoard } from "./committee/run-board.ts";
import { documentRoutes } from "./documents.ts";
import { type Admitted, ownPagesOnly, tokenHoldersOnly } from "./gates.ts";
import { openApiDocument } from "./openapi.ts";
import { doorRoutes } from "./owner/door.ts";
import { ownerRoutes } from "./owner/routes.ts";
import { passkeySessions, type Sessions } from "./owner/sessions.ts";
import { READS, type Reader } from "./reading/reads.ts";
import { failureResponse } from "./refusals.ts";
import { inputOf } from "./request-input.ts";
import { methodOf, OPERATIONS } from "./routes.ts";
import { eventStreams } from "./streams.ts";
import type { Tokens } from "./tokens.ts";

export interface AppParts {
  source(): Promise<Desk>;
  tokens: Tokens;
  conductor: Conductor;
  reader: Reader;
  /** The folder of the built dashboard. */
  assets: string;
}

const pageRules = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: ["'self'"],
    baseUri: ["'none'"],
    formAction: ["'none'"],
    frameAncestors: ["'none'"],
  },
  xFrameOptions: "DENY",
  // That is for a tunnel's owner to decide.
  strictTransportSecurity: false,
});

function api({ source, tokens, reader }: AppParts, sessions: Sessions, board: RunBoard): Hono<Admitted> {
  const [openStream, changes] = [eventStreams(), followChanges(source)];
  const routes = new Hono<Admitted>()
    .get("/health", (context) => context.json({ status: "ok" }))
    .use(tokenHoldersOnly(source, tokens, sessions))
    .get("/openapi.json", (context) => context.json(openApiDocument()))
    .get("/changes", (context) => openStream(context, changes))
    .route("/documents", documentRoutes())
    .route("/", committeeRoutes(board, openStream));
  for (const [path, { syncFirst }] of READS)
    routes.get(path, async (context) => {
      const { desk, mayAct } = context.var;
      if (syncFirst && mayAct) await syncBeforeLooking(desk);
      const json = await reader(desk, path, await inputOf(context.req, false));
      return context.body(json, 200, { "Content-Type": "application/json", "Cache-Control": "no-store" });
    });
  for (const [path, operation] of OPERATIONS.filter(([, { spec }]) => methodOf(spec) === "post"))
    routes.post(path, async (context) => {
      const { desk } = context.var;
      // Each operation checks its own input.
      const result = await callFresh(operation, desk, await inputOf(context.req, operation.spec.access === "books"));
      return context.json(spoken(result, voiceOf(desk)), 200, { "Cache-Control": "no-store" });
    });
  return routes;
}

export function createApp(parts: AppParts): Hono {
  const { source, conductor } = parts;
  const [sessions, board] = [passkeySessions(), runBoard(source, conductor)];
  return new Hono()
    .use(pageRules, ownPagesOnly(source))
    .route("/api", api(parts, sessions, board))
    .route("/passkey", doorRoutes(source, sessions))
    .route("/owner", ownerRoutes(source, sessions, board))
    .get("*", compress(), dashboardAssets(parts.assets))
    .notFound((context) =>
      failureResponse(badInput("NOT_FOUND", "There is no such route. /api/openapi.json lists them."), context),
    )
    .onError(failureResponse);
}
