import type { LanguageModelV3 as LanguageModel } from "@ai-sdk/provider";
import { badInput } from "../../../domain/errors.ts";
import type { ModelSettings, Provider } from "../../../domain/settings/model.ts";
import type { Text } from "../../../domain/words/phrase.ts";
import { phrase } from "../../../domain/words/phrase.ts";
import { proxiedFetch } from "../../web/web-fetch.ts";

/** `keys` are the provider's usual variables. One with none needs no key. */
const PRESETS: Record<Provider, { title: Text; url: string | null; keys: string[] }> = {
  anthropic: { title: "Anthropic", url: "https://api.anthropic.com/v1", keys: ["ANTHROPIC_API_KEY"] },
  openai: { title: "OpenAI", url: "https://api.openai.com/v1", keys: ["OPENAI_API_KEY"] },
  deepseek: { title: "DeepSeek", url: "https://api.deepseek.com/v1", keys: ["DEEPSEEK_API_KEY"] },
  gemini: {
    title: "Gemini",
    url: "https://generativelanguage.googleapis.com/v1beta/openai",
    keys: ["GEMINI_API_KEY", "GOOGLE_API_KEY"],
  },
  openrouter: { title: "OpenRouter", url: "https://openrouter.ai/api/v1", keys: ["OPENROUTER_API_KEY"] },
  ollama: { title: "Ollama", url: "http://127.0.0.1:11434/v1", keys: [] },
  "openai-compatible": { title: phrase("model.server"), url: null, keys: [] },
};

export interface Service {
  /** For messages, such as "Ollama at 127.0.0.1:11434". */
  title: Text;
  keyVariable: string;
  key: string | undefined;
  model(name: string): LanguageModel;
}

/** People paste a server's address without its path, such as `/v1`. */
const addressOf = (given: string, usual: string | null): string =>
  usual && new URL(given).pathname === "/" ? new URL(new URL(usual).pathname, given).href : given;

/** Refuses at once when the address or the key is missing, before a run has begun. */
export async function openService(
  { provider, baseUrl, thinking }: ModelSettings,
  env: NodeJS.ProcessEnv,
): Promise<Service> {
  const { title, url, keys } = PRESETS[provider];
  const given = baseUrl ?? url;
  if (!given) throw badInput("NO_MODEL", phrase("model.noAddress"));
  const keyVariable =
    ["COUNTERSIGN_MODEL_KEY", ...keys].find((name) => env[name]?.trim()) ?? keys[0] ?? "COUNTERSIGN_MODEL_KEY";
  const key = env[keyVariable]?.trim() || undefined;
  if (!key && keys.length > 0) {
    throw badInput("NO_MODEL_KEY", phrase("model.noKey", { title, variable: keyVariable }));
  }
  const options = { baseURL: addressOf(given, url), apiKey: key, fetch: proxiedFetch };
  const create =
    provider === "anthropic"
      ? (await import("@ai-sdk/anthropic")).createAnthropic(options)
      : (await import("@ai-sdk/openai-compatible")).createOpenAICompatible({
          ...options,
          name: provider,
          // OpenAI's own newer models refuse the name that every other server knows.
          transformRequestBody: ({ max_tokens, ...body }) => ({
            ...body,
            [provider === "openai" ? "max_completion_tokens" : "max_tokens"]: max_tokens,
            // DeepSeek thinks at length unless told not to, which would use up the reply's tokens.
            ...(provider === "deepseek" && { thinking: { type: thinking ? "enabled" : "disabled" } }),
            // So would a local model's thinking, in a small context.
            ...(provider === "ollama" && !thinking && { reasoning_effort: "none" }),
          }),
        });
  // Making one builds its schemas, which is too slow to do for each call.
  const models = new Map<string, LanguageModel>();
  function model(name: string): LanguageModel {
    const made = models.get(name) ?? create(name);
    models.set(name, made);
    return made;
  }
  return { title: phrase("model.at", { title, host: new URL(given).host }), keyVariable, key, model };
}
