import * as z from "zod";
import { dayField } from "../../domain/fields.ts";
import type { Instant } from "../../domain/time.ts";
import type { Desk } from "../desk.ts";
import { operation } from "../operation.ts";
import { readStateFile } from "../state-file.ts";

const FILE = ".countersign/brief.json";

/** How far a brief went: the journal's length, the desk's time, and the last crossing of each alert. */
export const markShape = z.object({
  seq: z.int().min(0),
  at: z
    .string()
    .regex(/^\d{4}-\d\d-\d\dT[\d:.]{12}Z$/)
    .refine((at) => !Number.isNaN(Date.parse(at))),
  alerts: z.record(z.string().max(64), dayField),
});

export type Mark = z.output<typeof markShape>;

/** A mark from after a pinned date says nothing of that date. */
export const markBefore = (mark: Mark | null, now: Instant): Mark | null => (mark && mark.at <= now ? mark : null);

export const ownersMark = ({ store }: Desk): Promise<Mark | null> => readStateFile(store, FILE, markShape);

export const markBriefRead = operation(
  {
    name: "mark_brief_read",
    about:
      "Notes that the owner has been shown a brief, so that the next starts where it ended. Give that brief's mark.",
    access: "act",
    input: z.strictObject({ mark: markShape }),
    output: z.looseObject({ moved: z.boolean() }),
  },
  (desk, { mark }) =>
    desk.store.lock("brief", async () => {
      const [known, { seq }] = [await ownersMark(desk), await desk.journal.read()];
      // A mark past the present would hide what has yet to happen.
      const moved = mark.at >= (known?.at ?? "") && mark.at <= desk.clock.now() && mark.seq <= seq;
      if (moved) await desk.store.replace(FILE, JSON.stringify(mark));
      return { moved };
    }),
);
