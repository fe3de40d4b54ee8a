import { APICallError } from "@ai-sdk/provider";
import * as z from "zod";
import { messageOf } from "../../../domain/errors.ts";
import type { Text } from "../../../domain/words/phrase.ts";
import { phrase, sentences } from "../../../domain/words/phrase.ts";
import { retryAfterMs } from "../../web/web-fetch.ts";
import type { Service } from "./providers.ts";

const FIRST_WAIT_MS = 500;
/** Limits are counted by the minute, and three waits that double from this outlast one. */
const FIRST_THROTTLED_WAIT_MS = 9000;

export interface Trouble {
  /** Names the service and the cure, and never holds the key. */
  reason: Text;
  /** How long to wait before trying again, or null where that cannot help. */
  waitMs: number | null;
}

const complaint = z.object({ error: z.object({ message: z.string(), code: z.unknown().optional() }) });

/** The SDK drops two of these: Gemini's, which comes in a list, and OpenRouter's, which can come under a 200. */
function complaintIn(body: string | undefined): z.output<typeof complaint>["error"] | undefined {
  try {
    return complaint.parse([JSON.parse(body ?? "")].flat()[0]).error;
  } catch {
    return undefined;
  }
}

export function troubleOf(
  error: unknown,
  { title, key, keyVariable: variable }: Service,
  model: string,
  attempt: number,
): Trouble {
  const call = APICallError.isInstance(error) ? error : null;
  const { message = messageOf(error), code } = complaintIn(call?.responseBody) ?? {};
  const words = (key ? message.replaceAll(key, "[key]") : message).slice(0, 200).replace(/\.$/, "");
  const status = call?.statusCode === 200 && typeof code === "number" ? code : call?.statusCode;
  const final = (reason: Text): Trouble => ({ reason, waitMs: null });
  const again = (reason: Text, firstWaitMs = FIRST_WAIT_MS): Trouble => ({
    reason,
    // Jitter keeps a burst of calls from all coming back at once.
    waitMs:
      retryAfterMs(call?.responseHeaders?.["retry-after"]) ??
      firstWaitMs * 2 ** (attempt - 1) * (1 + Math.random() / 2),
  });
  if (status === undefined) return again(phrase("model.unreachable", { title, words }));
  const answered = (advice: Text): Text => sentences(phrase("model.answered", { title, status, words }), advice);
  // A refusal of a key may quote part of it.
  if (status === 401) return final(phrase("model.keyRefused", { title, variable }));
  if (status === 403) return final(answered(phrase("model.checkAccess", { variable, model })));
  if (status === 402 || code === "insufficient_quota") return final(answered(phrase("model.checkCredit")));
  if (status === 404) return final(phrase("model.unknown", { title, model, words }));
  if (status === 429) return again(answered(phrase("model.throttled")), FIRST_THROTTLED_WAIT_MS);
  return status === 408 || status >= 500 || call?.isRetryable
    ? again(answered(phrase("model.later")))
    : final(answered(phrase("model.checkSettings", { variable })));
}
