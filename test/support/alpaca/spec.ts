import { readFileSync } from "node:fs";
import Ajv from "ajv";
import { dataPath, noData } from "../shared-data.ts";

const FORMATS = {
  date: /^\d{4}-\d\d-\d\d$/,
  "date-time": /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$/,
  uuid: /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/,
  decimal: /^-?\d+(\.\d+)?$/,
};

const specs = noData
  ? []
  : ["trading-api.json", "market-data-api.json"].map((name) =>
      JSON.parse(readFileSync(dataPath("alpaca", name), "utf8")),
    );

const options = { strict: false, logger: false, validateSchema: false };
const ajvs = {
  text: new Ajv({ ...options, formats: FORMATS, coerceTypes: true }),
  body: new Ajv({ ...options, formats: FORMATS }),
  // Real replies give a row's date with no time, against the spec.
  reply: new Ajv({ ...options, validateFormats: false }),
};

/** A schema with its references written out. `closed` forbids any field that it does not name. */
function inlined(spec, node, closed, depth = 0) {
  if (Array.isArray(node)) return node.map((item) => inlined(spec, item, closed, depth));
  if (!node || typeof node !== "object") return node;
  if (node.$ref) {
    const target = node.$ref
      .split("/")
      .slice(1)
      .reduce((part, key) => part[key], spec);
    return depth > 6 ? {} : inlined(spec, target, closed, depth + 1);
  }
  const entries = Object.entries(node).filter(
    ([key]) => !/^(x-|example)/.test(key) && (key !== "nullable" || node.type),
  );
  const schema = Object.fromEntries(entries.map(([key, value]) => [key, inlined(spec, value, closed, depth)]));
  return closed && schema.properties ? { ...schema, additionalProperties: false } : schema;
}

const compiled = new Map();

function validatorsOf(route) {
  const [method, path] = route.split(" ");
  const spec = specs.find(({ paths }) => paths[path]?.[method.toLowerCase()]);
  if (!spec) return null;
  const { parameters = [], requestBody, responses } = spec.paths[path][method.toLowerCase()];
  const all = inlined(spec, [...parameters, ...(spec.paths[path].parameters ?? [])]);
  const inQuery = all.filter((parameter) => parameter.in === "query");
  const json = (part, closed) => inlined(spec, part, closed)?.content?.["application/json"]?.schema ?? {};
  return {
    query: ajvs.text.compile({
      properties: Object.fromEntries(inQuery.map(({ name, schema }) => [name, schema])),
      required: inQuery.filter(({ required }) => required).map(({ name }) => name),
      additionalProperties: false,
    }),
    last: ajvs.text.compile(all.find((parameter) => parameter.in === "path")?.schema ?? {}),
    body: ajvs.body.compile(json(requestBody, true)),
    // Tests post rows of kinds that the spec lacks, as Alpaca does.
    reply: ajvs.reply.compile(path.endsWith("activities") ? {} : json(responses[200])),
  };
}

/** How a call, or the stand-in's answer to it, breaks Alpaca's OpenAPI specs. Without the shared data, nothing does. */
export function breachesOf(call) {
  if (noData) return [];
  if (!compiled.has(call.route)) compiled.set(call.route, validatorsOf(call.route));
  const validators = compiled.get(call.route);
  if (!validators) return [`${call.route} is in neither spec`];
  const parts = { ...call, query: { ...call.query }, reply: call.status === 200 ? call.reply : undefined };
  return Object.entries(validators).flatMap(([part, isValid]) =>
    parts[part] === undefined || isValid(parts[part])
      ? []
      : `${call.route} ${part}: ${JSON.stringify(isValid.errors[0])}`,
  );
}
