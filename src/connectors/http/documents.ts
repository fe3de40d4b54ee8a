import { type Context, Hono } from "hono";
import { parseInput, voiceOf } from "../../desk/operation.ts";
import { idField } from "../../desk/shapes.ts";
import { needsArgument } from "../../documents/report.ts";
import { ticketPage } from "../../documents/ticket-page.ts";
import type { Document } from "../../domain/words/document.ts";
import { spoken } from "../../domain/words/phrase.ts";
import type { Admitted } from "./gates.ts";
import { REPORT_PATHS } from "./routes.ts";

/** The reports that a page can show without asking for anything. */
const listed = [...REPORT_PATHS].flatMap(([path, report]) => (needsArgument(report) ? [] : { name: path.slice(1) }));

const reply = (context: Context<Admitted>, page: { document: Document }): Response =>
  context.json(spoken(page, voiceOf(context.var.desk)), 200, { "Cache-Control": "no-store" });

/** The reports' names, and the card of any ticket or basket, open or not. Each report's document is among `READS`. */
export const documentRoutes = (): Hono<Admitted> =>
  new Hono<Admitted>()
    .get("/", (context) => context.json({ reports: listed }))
    .get("/tickets/:id", async (context) =>
      reply(context, await ticketPage(context.var.desk, parseInput(idField, context.req.param("id")))),
    );
