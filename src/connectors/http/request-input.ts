import type { HonoRequest } from "hono";
import { badInput, messageOf } from "../../domain/errors.ts";

const MAX_BODY_KILOBYTES = 64;

/** Hono's own limit fails on a body of no stated length, unless Node's `Request` is replaced for the whole process. */
const limitedText = ({ raw }: HonoRequest, kilobytes: number): Promise<string> =>
  new Promise((resolve, reject) => {
    const chunks: Uint8Array[] = [];
    let size = 0;
    // What comes after the refusal is read and dropped, or the connection would stall.
    const write = (chunk: Uint8Array): void => {
      size += chunk.length;
      if (size <= kilobytes * 1024) chunks.push(chunk);
      else reject(badInput("BODY_TOO_LARGE", `The body is over the limit of ${kilobytes} kB.`));
    };
    const read = raw.body?.pipeTo(new WritableStream({ write }));
    Promise.resolve(read).then(() => resolve(Buffer.concat(chunks).toString()), reject);
  });

/** A JSON object, whatever the content type says: `curl -d` calls it a form. No body at all is an empty one. */
export async function bodyOf(request: HonoRequest, kilobytes = MAX_BODY_KILOBYTES): Promise<Record<string, unknown>> {
  const text = (await limitedText(request, kilobytes)).trim() || "{}";
  let body: unknown;
  try {
    body = JSON.parse(text);
  } catch (error) {
    throw badInput("BAD_INPUT", `The body is not JSON. ${messageOf(error)}`);
  }
  if (typeof body !== "object" || body === null || Array.isArray(body))
    throw badInput("BAD_INPUT", 'The body must be a JSON object, such as {"amount": "100"}.');
  return { ...body };
}

/** An operation's input, from the path, and from the query or else the body and its `Idempotency-Key`. */
export async function inputOf(request: HonoRequest, takesKey: boolean): Promise<Record<string, unknown>> {
  if (request.method !== "POST") return { ...request.query(), ...request.param() };
  const body = await bodyOf(request);
  const key = request.header("idempotency-key");
  if (key === undefined || !takesKey) return { ...body, ...request.param() };
  if (body.key !== undefined && body.key !== key)
    throw badInput("BAD_INPUT", "The Idempotency-Key header and the body's key differ. Give one of them.");
  return { ...body, ...request.param(), key };
}
