import * as z from "zod";
import type { TokenPrice } from "../committee/spending/cost.ts";
import { positiveDecimal, wholeNumber, yesOrNo } from "../fields.ts";
import { hint } from "../words/hint.ts";
import { phrase } from "../words/phrase.ts";

const PROVIDERS = ["anthropic", "openai", "deepseek", "gemini", "openrouter", "ollama", "openai-compatible"] as const;
export type Provider = (typeof PROVIDERS)[number];

const PRICE_HINT = hint(phrase("setting.modelPrice"));

const price = z
  .string(PRICE_HINT)
  .regex(/^\d+(?:\.\d+)? ?\/ ?\d+(?:\.\d+)?$/, PRICE_HINT)
  .transform((text): TokenPrice => {
    const [input = "", output = ""] = text.split(/ ?\/ ?/);
    return { input, output };
  });

const name = z
  .string()
  .trim()
  .min(1, hint(phrase("setting.modelName")))
  .max(200);

const USUAL_LIMITS = { concurrency: 64, timeoutSeconds: 120, maxOutputTokens: 8000 };

/** How each provider differs. Ollama serves one call at a time, and silently cuts a brief that outgrows its context. */
const LIMITS: Partial<Record<Provider, Partial<typeof USUAL_LIMITS> & { contextTokens?: number }>> = {
  ollama: { concurrency: 1, timeoutSeconds: 300, maxOutputTokens: 2000, contextTokens: 4096 },
  // Their free plans allow few calls a minute.
  gemini: { concurrency: 8 },
  openrouter: { concurrency: 16 },
  // When it is busy it holds a call, where others refuse it.
  deepseek: { timeoutSeconds: 300 },
};

export const modelSchema = z
  .strictObject({
    provider: z.enum(PROVIDERS).default("anthropic"),
    name: name.optional(),
    baseUrl: z.url({ protocol: /^https?$/, error: hint(phrase("input.webAddress")) }).optional(),
    price: price.optional(),
    /** Another model of the same provider for a role. */
    roles: z
      .record(
        z.string(),
        z.preprocess(
          (value) => (typeof value === "string" ? { name: value } : value),
          z.strictObject({ name, price: price.optional() }),
        ),
      )
      .default({}),
    concurrency: wholeNumber(1, 1000).optional(),
    /** Node's `fetch` waits no longer than five minutes for a reply to begin. */
    timeoutSeconds: wholeNumber(1, 300).optional(),
    /** Most models think before they answer, and that counts toward this. */
    maxOutputTokens: wholeNumber(100, 100_000).optional(),
    /** What the server has room for, brief and reply together. */
    contextTokens: wholeNumber(1000, 1e8).optional(),
    /** Only DeepSeek and Ollama are told. */
    thinking: yesOrNo.optional(),
    /** Ceilings for one run. */
    maxDollars: positiveDecimal.optional(),
    maxTokens: wholeNumber(1, 1e9).optional(),
  })
  .transform((given) => {
    const limits = { ...USUAL_LIMITS, ...LIMITS[given.provider] };
    const { concurrency = limits.concurrency, timeoutSeconds = limits.timeoutSeconds } = given;
    const { maxOutputTokens = limits.maxOutputTokens, contextTokens = limits.contextTokens } = given;
    return { ...given, concurrency, timeoutSeconds, maxOutputTokens, contextTokens };
  })
  .prefault({});

export type ModelSettings = z.output<typeof modelSchema>;

const DEFAULT_MODELS: Partial<Record<Provider, string>> = {
  anthropic: "claude-sonnet-5-5",
  deepseek: "deepseek-flash",
};

/** Anthropic's list prices at each model's release. The `price` setting overrides them. */
const LIST_PRICES: [RegExp, TokenPrice][] = [
  [/^claude-haiku-4-5/, { input: "1", output: "5" }],
  [/^claude-haiku-5-5$/, { input: "0.1", output: "0.5" }],
  [/^claude-sonnet-4-6/, { input: "3", output: "15" }],
  [/^claude-sonnet-5(?:-5)?$/, { input: "2", output: "10" }],
  [/^claude-opus-(?:4-[5-8]|5$)/, { input: "5", output: "25" }],
  [/^claude-opus-5-5$/, { input: "4", output: "20" }],
];

/** Null when the owner has yet to name one. */
export const modelFor = ({ provider, name, roles }: ModelSettings, role: string): string | null =>
  roles[role]?.name ?? name ?? DEFAULT_MODELS[provider] ?? null;

/** Null when it is not known, which is not the same as free. */
export function priceOfModel(settings: ModelSettings, model: string | null): TokenPrice | null {
  const given = [...Object.values(settings.roles), { name: modelFor(settings, ""), price: settings.price }];
  const own = given.find(({ name, price }) => name === model && price)?.price;
  if (own) return own;
  if (settings.provider === "ollama") return { input: "0", output: "0" };
  return (settings.provider === "anthropic" && LIST_PRICES.find(([pattern]) => pattern.test(model ?? ""))?.[1]) || null;
}
