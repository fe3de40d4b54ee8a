import { setTimeout as sleep } from "node:timers/promises";
import { Hono } from "hono";
import * as z from "zod";
import type { Desk } from "../../../desk/desk.ts";
import { parseInput, voiceOf } from "../../../desk/operation.ts";
import { approve } from "../../../desk/orders/approve.ts";
import { digestOf, signedText } from "../../../desk/orders/consent.ts";
import { usableTickets } from "../../../desk/orders/find.ts";
import { lastSyncOf, noteSync } from "../../../desk/orders/last-sync.ts";
import { assertionSchema } from "../../../desk/passkeys/assertion.ts";
import { runCommittee } from "../../../desk/runs/run-committee.ts";
import { idField } from "../../../desk/shapes.ts";
import { approvalDocument } from "../../../documents/orders.ts";
import { failed, refused } from "../../../domain/errors.ts";
import { documentOf, warningsOf } from "../../../domain/words/document.ts";
import { phrase, spoken, type Text } from "../../../domain/words/phrase.ts";
import type { RunBoard } from "../committee/run-board.ts";
import { type Admitted, signedInOnly } from "../gates.ts";
import { bodyOf } from "../request-input.ts";
import { POLL_MS } from "../streams.ts";
import { ACTS, type Act, type Done } from "./acts.ts";
import type { Sessions } from "./sessions.ts";

/** A file of 10 MB, in base64. */
const UPLOAD_KILOBYTES = 13_500;

const shownCard = z.strictObject({ id: idField, digest: z.string() });
const answer = z.strictObject({ id: idField, assertion: assertionSchema });

const approval =
  (sessions: Sessions): Act =>
  async (desk, given) => {
    const { id, assertion } = parseInput(answer, given);
    sessions.spend(assertion);
    const result = await approve.phrased(desk, { id, consent: { method: "passkey", assertion } });
    // The ticket's page has a table of its orders that stays up to date, and a replacement has a page of its own.
    const document = approvalDocument(result, desk.venue).filter(({ kind }) =>
      result.approved ? kind !== "table" : kind !== "card" && kind !== "step",
    );
    return { document, made: result.replacement && ["ticket", result.replacement.id] };
  };

const runStart =
  (board: RunBoard, source: () => Promise<Desk>): Act =>
  async (_, given) => {
    const { symbols } = parseInput(z.strictObject({ symbols: runCommittee.spec.input.shape.symbols }), given);
    const { id } = board.start(await source(), { symbols });
    // A run has no page until its prices are in, and may fail before that.
    for (let found = await board.look(id); !("run" in found); found = await board.look(id)) {
      if (found.failure) throw failed("RUN_FAILED", found.failure.message);
      await sleep(POLL_MS);
    }
    return { document: [], made: ["runs", id] };
  };

/** What a terminal would be told along the way, such as that a stop could not be placed, is shown with the result. */
async function withNotices(desk: Desk, act: Act, given: Record<string, unknown>): Promise<Done> {
  const notices: Text[] = [];
  const heard = { ...desk, notify: (notice: Text) => void notices.push(notice) };
  noteSync(heard, lastSyncOf(desk));
  try {
    const done = await act(heard, given);
    return { ...done, document: documentOf(done.document, warningsOf(notices)) };
  } finally {
    noteSync(desk, lastSyncOf(heard));
    for (const notice of notices) desk.notify(notice);
  }
}

/** For a browser that has signed in with a passkey, and for no token. */
export function ownerRoutes(source: () => Promise<Desk>, sessions: Sessions, board: RunBoard): Hono<Admitted> {
  const routes = new Hono<Admitted>()
    .use(signedInOnly(source, sessions))
    .post("/challenge", async ({ req, json, var: { desk } }) => {
      const { id, digest } = parseInput(shownCard, await bodyOf(req));
      const tickets = usableTickets((await desk.journal.read()).orders, id, desk.clock.now());
      if (digestOf(tickets) !== digest) throw refused("TICKET_CHANGED", phrase("passkey.cardChanged"));
      return json(await sessions.challenge(desk, req.header("origin"), signedText(tickets)));
    });
  const acts = { ...ACTS, "/approve": approval(sessions), "/run": runStart(board, source) };
  for (const [path, act] of Object.entries(acts))
    routes.post(path, async ({ req, json, var: { desk } }) => {
      const given = await bodyOf(req, path === "/import" ? UPLOAD_KILOBYTES : undefined);
      return json(spoken(await withNotices(desk, act, given), voiceOf(desk)));
    });
  return routes;
}
