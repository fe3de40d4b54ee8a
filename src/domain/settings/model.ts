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
    concurrency: wholeNumber(1, 1000).default(64),
    /** Node's `fetch` waits no longer than five minutes for a reply to begin. */
    timeoutSeconds: wholeNumber(1, 300).default(120),
    /** Most models think before they answer, and that counts toward this. */
    maxOutputTokens: wholeNumber(100, 100_000).default(8000),
    /** Only DeepSeek is told. */
    thinking: yesOrNo.optional(),
    /** Ceilings for one run. */
    maxDollars: positiveDecimal.optional(),
    maxTokens: wholeNumber(1, 1e9).optional(),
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
