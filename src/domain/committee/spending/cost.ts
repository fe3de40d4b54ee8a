import { type DecimalText, dec, sum } from "../../money/decimal.ts";
import { formatCount } from "../../money/format.ts";
import type { Text } from "../../words/phrase.ts";
import { joined, phrase, textOf } from "../../words/phrase.ts";

export interface Usage {
  inputTokens: number;
  outputTokens: number;
  /** In US dollars, or null where the model's price is not known. */
  dollars: DecimalText | null;
}

/** US dollars for a million tokens. */
export interface TokenPrice {
  input: DecimalText;
  output: DecimalText;
}

export const usageAt = (price: TokenPrice | null, inputTokens: number, outputTokens: number): Usage => ({
  inputTokens,
  outputTokens,
  dollars:
    price && dec(price.input).times(inputTokens).plus(dec(price.output).times(outputTokens)).dividedBy(1e6).toString(),
});

export const tokensOf = ({ inputTokens, outputTokens }: Usage): number => inputTokens + outputTokens;

/** One unknown price makes the total's unknown. */
export function totalUsage(usages: readonly Usage[]): Usage {
  const dollars = usages.flatMap((usage) => usage.dollars ?? []);
  return {
    inputTokens: usages.reduce((total, usage) => total + usage.inputTokens, 0),
    outputTokens: usages.reduce((total, usage) => total + usage.outputTokens, 0),
    dollars: dollars.length === usages.length ? sum(dollars).toString() : null,
  };
}

export const usageInWords = (usage: Usage): Text =>
  joined("list", [
    phrase("run.tokens", { tokens: formatCount(tokensOf(usage)) }),
    usage.dollars === null ? phrase("run.priceUnknown") : `$${dec(usage.dollars).toFixed(4)}`,
  ]);

export const usageText = (usage: Usage): string => textOf(usageInWords(usage));
