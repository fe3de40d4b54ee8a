import { shellWord } from "../text.ts";
import { phrase } from "../words/phrase.ts";
import { lacking, type MoveRow, netOf, type Scene, type Settled } from "./scene.ts";
import { ratioOf } from "./splits.ts";
import type { Move } from "./statement.ts";
import { conversion, newSharePrice, type Succession, shareByMarket } from "./successors.ts";

/** The holdings that could be the parent. A parent's price falls by about what the new shares are worth. */
function likelyParents(scene: Scene, move: Move, received: number): string[] {
  const { holdings, account, prices, day } = scene;
  const candidates = holdings.symbols().filter((symbol) => {
    const kind = holdings.of(symbol)?.instrument?.kind ?? "other";
    return symbol !== move.symbol && kind === "other" && holdings.quantityOnlyAt(account, symbol).greaterThan(0);
  });
  const worth = received * newSharePrice(scene, move.symbol, move.currency, move);
  const fitOf = (symbol: string): number =>
    (prices.fall(symbol, day, move.currency) * holdings.quantityAt(account, symbol).toNumber()) / worth;
  const fallen = candidates.filter((symbol) => fitOf(symbol) > 0.5 && fitOf(symbol) < 2);
  return fallen.length > 0 ? fallen : candidates.filter((symbol) => !(fitOf(symbol) < 0.1));
}

/** Few statements name the parent. Where only one holding can be it, it is taken, and the owner is told. */
export function settleSpinOff(scene: Scene, move: Move, rows: MoveRow[]): Settled {
  const { holdings, account, parents } = scene;
  const [into, received] = [move.symbol, netOf(rows)];
  const named = parents[into] ?? (move.parent === into ? undefined : move.parent);
  const [symbol, other] = named ? [named] : likelyParents(scene, move, received.toNumber());
  if (!symbol || other) return { reason: phrase("import.noParent", { symbol: into, word: shellWord(into) }) };
  const parent = holdings.of(symbol);
  if (!parent) return lacking(scene, symbol, null);
  const fact: Succession = {
    type: "spin-off",
    symbol,
    into,
    ...ratioOf(received.abs(), holdings.quantityAt(account, symbol).abs()),
    costShare: null,
    ...conversion(scene, parent.currency ?? move.currency, move),
  };
  fact.costShare = shareByMarket(scene, fact, move);
  return {
    facts: [fact],
    warning: named ? undefined : phrase("import.parentTaken", { symbol: into, parent: symbol, word: shellWord(into) }),
  };
}
