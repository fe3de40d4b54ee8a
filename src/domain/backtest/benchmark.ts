import { badInput } from "../errors.ts";
import { percent, symbolField } from "../fields.ts";
import { formatShare } from "../money/format.ts";
import { phrase } from "../words/phrase.ts";

const MAX_PARTS = 20;

/** A benchmark's symbols. Weights under 100% leave cash. */
export type Blend = { symbol: string; weight: number }[];

const SHARE = /(?:^|(?<=[\s:=]))\d[\d.]* ?%/;

/** `SPY`, `SPY:60%,AGG:40%` or `60% SPY + 40% AGG`. Symbols with no weights share the whole equally. */
export function readBlend(text: string): Blend {
  const parts = text.split(/[,+]/).map((part) => {
    const [typed] = SHARE.exec(part) ?? [];
    const symbol = part.replace(SHARE, "").replace(/[\s:=]+$/, "");
    return { symbol: symbolField.safeParse(symbol).data, share: typed && Number(percent.safeParse(typed).data) };
  });
  const isEqual = parts.every(({ share }) => share === undefined);
  const blend = parts.flatMap(({ symbol, share }) => {
    const weight = isEqual ? 1 / parts.length : share;
    return symbol && weight ? { symbol, weight } : [];
  });
  const total = blend.reduce((sum, { weight }) => sum + weight, 0);
  if (new Set(blend.map(({ symbol }) => symbol)).size < parts.length || parts.length > MAX_PARTS || total > 1 + 1e-9)
    throw badInput("BAD_INPUT", phrase("backtest.badBenchmark", { text: JSON.stringify(text), most: MAX_PARTS }));
  return blend;
}

export const nameOfBlend = (blend: Blend): string =>
  blend.map(({ symbol, weight }) => (weight === 1 ? symbol : `${formatShare(weight)} ${symbol}`)).join(" + ");
