import { type Context, Hono } from "hono";
import { stateThen } from "../../desk/account/state-then.ts";
import { parseInput, voiceOf } from "../../desk/operation.ts";
import { ticketsNamed } from "../../desk/orders/find.ts";
import { idField } from "../../desk/shapes.ts";
import { askingCard, askingsOf } from "../../documents/basket.ts";
import { callReport, needsArgument } from "../../documents/report.ts";
import { basketsOf } from "../../domain/orders/planning.ts";
import type { Document } from "../../domain/words/document.ts";
import { spoken } from "../../domain/words/phrase.ts";
import type { Admitted } from "./gates.ts";
import { inputOf } from "./request-input.ts";
import { REPORT_PATHS } from "./routes.ts";

/** The reports that a page can show without asking for anything. */
const listed = [...REPORT_PATHS].flatMap(([path, report]) => (needsArgument(report) ? [] : { name: path.slice(1) }));

const reply = (context: Context<Admitted>, document: Document): Response =>
  context.json({ document: spoken(document, voiceOf(context.var.desk)) }, 200, { "Cache-Control": "no-store" });

/** What the page draws: each report's document, and the card of any ticket or basket, open or not. */
export function documentRoutes(): Hono<Admitted> {
  const routes = new Hono<Admitted>()
    .get("/", (context) => context.json({ reports: listed }))
    .get("/tickets/:id", async (context) => {
      const { desk } = context.var;
      const { orders } = await stateThen(desk);
      const tickets = ticketsNamed(orders, parseInput(idField, context.req.param("id")));
      return reply(
        context,
        askingsOf(tickets, basketsOf(orders, tickets)).map((asking) => askingCard(asking, desk.venue.name)),
      );
    });
  for (const [path, report] of REPORT_PATHS)
    routes.get(path, async (context) => {
      const { desk, mayAct } = context.var;
      return reply(context, (await callReport(report, desk, await inputOf(context.req, false), mayAct)).document());
    });
  return routes;
}
