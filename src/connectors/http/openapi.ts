import * as z from "zod";
import { packageVersion } from "../../adapters/templates.ts";
import type { OperationSpec } from "../../desk/operation.ts";
import { COMMITTEE_SPECS } from "./committee/routes.ts";
import { methodOf, OPERATIONS } from "./routes.ts";

type Schema = z.core.JSONSchema.BaseSchema;

function schemaOf(type: z.ZodType): Schema {
  const { $schema: _, ...schema } = z.toJSONSchema(type, { io: "input", unrepresentable: "any" });
  return schema;
}

const json = (schema: Schema): object => ({ "application/json": { schema } });
const text = { type: "string" } as const;

const failure = z.object({ error: z.object({ code: z.string(), message: z.string() }), detail: z.string() });

const responses = (content: object): object => ({
  200: { description: "Done.", content },
  default: { description: "Refused or failed.", content: json({ $ref: "#/components/schemas/Failure" }) },
});

function pathItem(path: string, spec: OperationSpec<z.ZodType>): [string, object] {
  const method = methodOf(spec);
  const { properties = {}, required = [], ...rest } = schemaOf(spec.input);
  const isInPath = (name: string): boolean => path.split("/").includes(`:${name}`);
  const fields = Object.entries(properties);
  const parameters: object[] = fields
    .filter(([name]) => method === "get" || isInPath(name))
    .map(([name, schema]) => ({
      name,
      in: isInPath(name) ? "path" : "query",
      required: isInPath(name) || required.includes(name),
      schema,
    }));
  if (spec.access === "books")
    parameters.push({ name: "Idempotency-Key", in: "header", description: "The same key books once.", schema: text });
  const body = {
    ...rest,
    properties: Object.fromEntries(fields.filter(([name]) => !isInPath(name))),
    required: required.filter((name) => !isInPath(name)),
  };
  const described = {
    operationId: spec.name,
    summary: spec.about,
    parameters,
    ...(method === "post" && { requestBody: { content: json(body) } }),
    responses: responses(json(schemaOf(spec.output))),
  };
  return [`/api${path.replace(/:(\w+)/g, "{$1}")}`, { [method]: described }];
}

const stream = (operationId: string, summary: string, parameters: object[] = []): object => ({
  get: { operationId, summary, parameters, responses: responses({ "text/event-stream": { schema: text } }) },
});

const page = (operationId: string, summary: string, name?: string): object => ({
  get: {
    operationId,
    summary,
    parameters: name ? [{ name, in: "path", required: true, schema: text }] : [],
    responses: responses(json({ type: "object" })),
  },
});

/** Made from the schemas that check each request, so the two cannot drift apart. */
export const openApiDocument = (): object => ({
  openapi: "3.1.0",
  info: {
    title: "Countersign",
    version: packageVersion(),
    description: "One desk's books and runs. No token approves or places an order.",
  },
  security: [{ token: [] }],
  components: {
    securitySchemes: { token: { type: "http", scheme: "bearer" } },
    schemas: { Failure: schemaOf(failure) },
  },
  paths: {
    "/api/health": {
      get: {
        operationId: "health",
        summary: "Whether the server is up.",
        security: [],
        responses: responses(json(schemaOf(z.object({ status: z.literal("ok") })))),
      },
    },
    ...Object.fromEntries(OPERATIONS.map(([path, { spec }]) => pathItem(path, spec))),
    ...Object.fromEntries(Object.entries(COMMITTEE_SPECS).map(([path, spec]) => pathItem(path, spec))),
    "/api/documents": page("documents", "The reports that need no argument."),
    "/api/documents/{report}": page(
      "document",
      "A report as blocks to show. It takes the path and the query of the report's own route. With result=true, that route's answer comes with it.",
      "report",
    ),
    "/api/documents/tickets/{id}": page(
      "ticket_card",
      "A ticket's or a basket's card, as blocks to show, and what has become of it.",
      "id",
    ),
    "/api/documents/runs/{runId}": page(
      "run_page",
      "A run, with its warnings and its cost as blocks to show.",
      "runId",
    ),
    "/api/committee/live/{task_id}": stream(
      "committee_live",
      "A run as it happens: progress, then done or error; or not_found, or timeout.",
      [
        { name: "task_id", in: "path", required: true, schema: text },
        { name: "Last-Event-ID", in: "header", description: "Resume after this event.", schema: text },
      ],
    ),
    "/api/changes": stream("changes", "A change event now, and whenever the desk or a run has changed."),
  },
});
