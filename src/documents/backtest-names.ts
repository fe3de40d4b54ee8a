import type { Names } from "../charts/backtest-charts.ts";
import type { Digest } from "../domain/backtest/digest.ts";
import { cutShort, phrase, type Text } from "../domain/words/phrase.ts";

/** Of more symbols, a title, a basket or a row of weights names this many. */
const NAMED = 6;

export const some = (texts: Text[]): Text[] => cutShort(texts, NAMED, (count) => phrase("backtest.more", { count }));

export const titleOf = ({ strategy, symbols }: Pick<Digest, "strategy" | "symbols">): Text =>
  phrase("backtest.title", { strategy, symbols: some(symbols) });

export const rivalName = ({ plan }: Pick<Digest, "plan">): Text =>
  phrase(plan ? "backtest.firstWeights" : "backtest.buyAndHold");

export const ourName = ({ plan, strategies }: Pick<Digest, "plan" | "strategies">): Text =>
  phrase(strategies.length > 1 ? "backtest.together" : plan ? "backtest.plan" : "backtest.strategy");

/** What each account is called in a chart. */
export const namesOf = (digest: Pick<Digest, "plan" | "strategies" | "benchmark">): Names => ({
  ours: ourName(digest),
  buyAndHold: rivalName(digest),
  benchmark: digest.benchmark?.name ?? null,
});
