import { type Context, Hono } from "hono";
import { parseInput, voiceOf } from "../../desk/operation.ts";
import { idField } from "../../desk/shapes.ts";
import { callReport, needsArgument } from "../../documents/report.ts";
import { ticketPage } from "../../documents/ticket-page.ts";
import type { Document } from "../../domain/words/document.ts";
import { spoken } from "../../domain/words/phrase.ts";
import type { Admitted } from "./gates.ts";
import { inputOf } from "./request-input.ts";
import { REPORT_PATHS } from "./routes.ts";

/** The reports that a page can show without asking for anything. */
const listed = [...REPORT_PATHS].flatMap(([path, report]) => (needsArgument(report) ? [] : { name: path.slice(1) }));

const reply = (context: Context<Admitted>, page: { document: Document }): Response =>
  context.json(spoken(page, voiceOf(context.var.desk)), 200, { "Cache-Control": "no-store" });

/** What the page draws: each report's document, and the card of any ticket or basket, open or not. */
export function documentRoutes(): Hono<Admitted> {
  const routes = new Hono<Admitted>()
    .get("/", (context) => context.json({ reports: listed }))
    .get("/tickets/:id", async (context) =>
      reply(context, await ticketPage(context.var.desk, parseInput(idField, context.req.param("id")))),
    );
  for (const [path, report] of REPORT_PATHS)
    routes.get(path, async (context) => {
      const { desk, mayAct } = context.var;
      const called = await callReport(report, desk, await inputOf(context.req, false), mayAct);
      return reply(context, { document: called.document() });
    });
  return routes;
}
