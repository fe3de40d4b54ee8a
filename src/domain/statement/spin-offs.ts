import { dayOfEntry } from "../ledger/entries.ts";
import { shellWord } from "../text.ts";
import type { Day } from "../time.ts";
import { phrase } from "../words/phrase.ts";
import { lacking, type MoveRow, netOf, type Scene, type Settled } from "./scene.ts";
import { isNumbered } from "./securities.ts";
import { ratioOf } from "./splits.ts";
import type { Move } from "./statement.ts";
import { conversion, newSharePrice, type Succession, shareByMarket } from "./successors.ts";

/** A fall this small, as a part of the price, is an ordinary day's. */
const ORDINARY_FALL = 0.05;

/** What a holding lost in one session, over what the new shares are worth. About 1 for their parent. */
function fitOf(scene: Scene, symbol: string, move: Move, rows: MoveRow[]): number {
  const { holdings, account, prices, day } = scene;
  const worth = netOf(rows).toNumber() * newSharePrice(scene, move.symbol, move.currency, move);
  return (prices.fall(symbol, day, move.currency).size * holdings.quantityAt(account, symbol).toNumber()) / worth;
}

const isFit = (fit: number): boolean => fit > 0.5 && fit < 2;

function possibleParents({ holdings, account }: Scene, move: Move): string[] {
  return holdings.symbols().filter((symbol) => {
    const kind = holdings.of(symbol)?.instrument?.kind ?? "other";
    return symbol !== move.symbol && kind === "other" && holdings.quantityOnlyAt(account, symbol).greaterThan(0);
  });
}

function likelyParents(scene: Scene, move: Move, rows: MoveRow[]): string[] {
  const candidates = possibleParents(scene, move);
  const fallen = candidates.filter((symbol) => isFit(fitOf(scene, symbol, move, rows)));
  return fallen.length > 0 ? fallen : candidates.filter((symbol) => !(fitOf(scene, symbol, move, rows) < 0.1));
}

/** The parent's first day without the new shares, where its price plainly shows that. Brokers post them days later. */
function exDayOf(scene: Scene, parent: string, move: Move, rows: MoveRow[]): Day | undefined {
  const { size, day } = scene.prices.fall(parent, scene.day, move.currency);
  const isPlain = size > scene.prices.close(parent, day, move.currency) * ORDINARY_FALL;
  return isPlain && isFit(fitOf(scene, parent, move, rows)) ? day : undefined;
}

/** Brokers call a spin-off a distribution or a stock dividend too, though of shares that the account never held. */
export function isSpunOff(scene: Scene, move: Move, rows: MoveRow[]): boolean {
  if (move.cause === "spin-off") return true;
  if (move.called !== "dividend") return false;
  if ((move.parent ?? move.symbol) !== move.symbol) return true;
  if (scene.holdings.of(move.symbol)) return false;
  return move.symbol in scene.parents || possibleParents(scene, move).some((each) => exDayOf(scene, each, move, rows));
}

/** Few statements name the parent. Where only one holding can be it, it is taken, and the owner is told. */
export function settleSpinOff(scene: Scene, move: Move, rows: MoveRow[]): Settled {
  const { holdings, account, parents } = scene;
  const into = move.symbol;
  const isKnown = move.parent && move.parent !== into && (!isNumbered(move.parent) || holdings.of(move.parent));
  const named = parents[into] ?? (isKnown ? move.parent : undefined);
  const [symbol, other] = named ? [named] : likelyParents(scene, move, rows);
  if (!symbol || other) return { reason: phrase("import.noParent", { symbol: into, word: shellWord(into) }) };
  const parent = holdings.of(symbol);
  if (!parent) return lacking(scene, symbol, null);
  const fact: Succession = {
    type: "spin-off",
    symbol,
    into,
    ...ratioOf(netOf(rows).abs(), holdings.quantityAt(account, symbol).abs()),
    costShare: null,
    ...conversion(scene, parent.currency ?? move.currency, move),
  };
  const exDay = exDayOf(scene, symbol, move, rows) ?? scene.day;
  fact.costShare = shareByMarket({ ...scene, day: exDay }, fact, move);
  const isUnchanged = parent.lastChanged && dayOfEntry(parent.lastChanged) < exDay;
  return {
    facts: [fact],
    day: exDay < scene.day && isUnchanged ? exDay : undefined,
    warning: named ? undefined : phrase("import.parentTaken", { symbol: into, parent: symbol, word: shellWord(into) }),
  };
}
