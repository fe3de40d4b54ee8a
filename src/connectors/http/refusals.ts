import type { Context } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { describeError } from "../../desk/describe-error.ts";
import { voiceOf } from "../../desk/operation.ts";
import type { ErrorKind } from "../../domain/errors.ts";

const BY_KIND: Record<ErrorKind, ContentfulStatusCode> = { "bad-input": 400, refused: 409, failed: 503 };

const BY_CODE: Record<string, ContentfulStatusCode> = {
  NO_TOKEN: 401,
  NOT_SIGNED_IN: 401,
  BAD_PASSKEY: 403,
  READ_ONLY: 403,
  FOREIGN_HOST: 403,
  FOREIGN_ORIGIN: 403,
  NOT_FOUND: 404,
  UNKNOWN_RUN: 404,
  UNKNOWN_SYMBOL: 404,
  KEY_REUSED: 409,
  BODY_TOO_LARGE: 413,
  TOO_MANY_RUNS: 429,
  TOO_MANY_STREAMS: 429,
  UNEXPECTED: 500,
};

/** The CLI's failure, with the message again as `detail`, where openInvest's clients look for it. */
export function failureResponse(error: unknown, context: Context): Response {
  const { kind, code, message } = describeError(error, voiceOf(context.get("desk") ?? { flags: "" }));
  const status = BY_CODE[code] ?? BY_KIND[kind];
  if (status === 401) context.header("WWW-Authenticate", "Bearer");
  if (status === 429) context.header("Retry-After", "5");
  return context.json({ error: { code, message }, detail: message }, status);
}
