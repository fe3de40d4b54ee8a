import { Hono } from "hono";
import type { Desk } from "../../../desk/desk.ts";
import { parseInput } from "../../../desk/operation.ts";
import { assertionSchema } from "../../../desk/passkeys/assertion.ts";
import { creationRequest, offerPasskey, offerSchema } from "../../../desk/passkeys/enrolment.ts";
import { bodyOf } from "../request-input.ts";
import { bearerOf } from "../tokens.ts";
import type { Sessions } from "./sessions.ts";

export interface Offered {
  id: string;
  /** The terminal asks whether this id is the one that the page shows. */
  isAsked: boolean;
}

/** Enrolling and signing in, which need no token. They tell nothing of the desk, not even its folder. */
export const doorRoutes = (source: () => Promise<Desk>, sessions: Sessions): Hono =>
  new Hono()
    .post("/invitation", async (context) => {
      const { code } = parseInput(offerSchema.pick({ code: true }), await bodyOf(context.req));
      return context.json(await creationRequest(await source(), code));
    })
    .post("/enrol", async (context) => {
      const desk = await source();
      const { id } = await offerPasskey(desk, parseInput(offerSchema, await bodyOf(context.req)));
      return context.json({ id, isAsked: desk.venue.approval === "signature" } satisfies Offered);
    })
    .post("/challenge", async (context) =>
      context.json(await sessions.challenge(await source(), context.req.header("origin"))),
    )
    .post("/sign-in", async (context) =>
      context.json(await sessions.signIn(await source(), parseInput(assertionSchema, await bodyOf(context.req)))),
    )
    .post("/sign-out", (context) => {
      sessions.signOut(bearerOf(context.req.header("authorization")));
      return context.json({});
    });
