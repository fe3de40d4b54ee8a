import * as z from "zod";
import { causeOf } from "../../domain/errors.ts";
import { operation } from "../operation.ts";
import { loadStrategies } from "../runs/load-strategies.ts";
import { reviewRules } from "../signing/sign-rules.ts";
import { loadRules } from "./load-rules.ts";

export const rulesInForce = operation(
  {
    name: "rules",
    about: "The owner's caps, targets and strategies, and with real money what changed since they were signed.",
    access: "read",
    input: z.strictObject({}),
    output: z.looseObject({ caps: z.looseObject({}).nullable(), problem: z.string().nullable(), signed: z.boolean() }),
  },
  async (desk) => {
    const { signedAt, changes } =
      desk.venue.approval === "signature" ? await reviewRules(desk) : { signedAt: null, changes: [] };
    // A broken strategy must not hide the caps.
    const { strategies, warnings } = await loadStrategies(desk).then(
      (all) => ({ strategies: all.map(({ name, about }) => ({ name, about })), warnings: [] }),
      (error: unknown) => ({ strategies: [], warnings: [causeOf(error)] }),
    );
    return {
      ...(await loadRules(desk)),
      strategies,
      signed: signedAt !== null && changes.length === 0,
      signedAt,
      changes,
      warnings,
    };
  },
);
