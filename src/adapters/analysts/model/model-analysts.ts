import { setTimeout as sleep } from "node:timers/promises";
import type { Analysts, Question } from "../../../desk/ports/analysts.ts";
import { taskText } from "../../../domain/committee/briefs/task-text.ts";
import type { Attempt } from "../../../domain/committee/machine.ts";
import { likelyTokens } from "../../../domain/committee/spending/budget.ts";
import { usageAt } from "../../../domain/committee/spending/cost.ts";
import { type ModelSettings, priceOfModel } from "../../../domain/settings/model.ts";
import { phrase } from "../../../domain/words/phrase.ts";
import { openService } from "./providers.ts";
import { readReply } from "./read-reply.ts";
import { troubleOf } from "./trouble.ts";

const ATTEMPTS = 4;
const SHORTEST_REPLY_TOKENS = 400;
const LONGEST_WAIT_MS = 120_000;

/** Any model that can write JSON as text. It is given no tools, so it needs no tool calling and can do nothing. */
export async function modelAnalysts(settings: ModelSettings, env: NodeJS.ProcessEnv = process.env): Promise<Analysts> {
  const service = await openService(settings, env);

  async function callOnce(
    model: string,
    system: string,
    prompt: string,
    maxOutputTokens: number,
    abortSignal: AbortSignal,
  ): Promise<Attempt> {
    const { content, finishReason, usage } = await service.model(model).doGenerate({
      prompt: [
        { role: "system", content: system },
        { role: "user", content: [{ type: "text", text: prompt }] },
      ],
      maxOutputTokens,
      abortSignal,
    });
    const text = content.map((part) => (part.type === "text" ? part.text : "")).join("");
    // A server that reports no usage must not slip under the ceiling as free.
    const input = usage.inputTokens.total || likelyTokens(system + prompt);
    // Gemini bills its thinking as output, and counts it only in the total.
    const output = Math.max(
      usage.outputTokens.total || likelyTokens(text),
      (Number(usage.raw?.total_tokens) || 0) - input,
    );
    return {
      ...readReply(text, finishReason.unified === "length"),
      usage: usageAt(priceOfModel(settings, model), input, output),
    };
  }

  async function answer({
    task,
    voice,
    signal,
    maxOutputTokens = settings.maxOutputTokens,
  }: Question): Promise<Attempt> {
    if (!voice?.model) return { failure: phrase("model.unnamed") };
    const [brief, context] = [taskText(task), settings.contextTokens ?? Infinity];
    // Figures make more tokens than prose does.
    const tokens = Math.ceil(1.25 * likelyTokens(voice.text + brief));
    if (context - tokens < SHORTEST_REPLY_TOKENS) return { failure: phrase("model.noRoom", { tokens, context }) };
    for (let attempt = 1; !signal?.aborted; attempt++) {
      const deadline = new AbortController();
      const timer = setTimeout(() => deadline.abort(), settings.timeoutSeconds * 1000);
      try {
        return await callOnce(
          voice.model,
          voice.text,
          brief,
          Math.min(maxOutputTokens, context - tokens),
          AbortSignal.any([deadline.signal, ...(signal ? [signal] : [])]),
        );
      } catch (error) {
        // A call that timed out may still be billed, so it is not made twice.
        if (deadline.signal.aborted)
          return {
            failure: phrase("model.late", { title: service.title, seconds: settings.timeoutSeconds }),
          };
        const { reason, waitMs } = troubleOf(error, service, voice.model, attempt);
        if (waitMs === null || waitMs > LONGEST_WAIT_MS || attempt === ATTEMPTS) return { failure: reason };
        await sleep(waitMs, null, { signal }).catch(() => {});
      } finally {
        clearTimeout(timer);
      }
    }
    return { failure: phrase("model.stopped") };
  }

  return { answer };
}
