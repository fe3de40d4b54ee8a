import { splitQuantity } from "../ledger/lots.ts";
import { dec } from "../money/decimal.ts";
import { shellWord } from "../text.ts";
import { phrase } from "../words/phrase.ts";
import { lacking, type Scene } from "./scene.ts";
import type { Doubt, StatedFact } from "./statement.ts";

function otherCurrency({ holdings }: Scene, symbol: string, currency: string | null | undefined): Doubt | undefined {
  const held = holdings.of(symbol)?.currency;
  return held && currency && held !== currency
    ? { reason: phrase("import.heldInOther", { symbol, held, currency, word: shellWord(symbol) }) }
    : undefined;
}

function otherWay({ holdings }: Scene, symbol: string, isOwed: boolean): Doubt | undefined {
  const held = holdings.of(symbol)?.quantity;
  return held && held.isNegative() !== isOwed
    ? { reason: phrase("import.heldOtherWay", { symbol, held: held.toString() }) }
    : undefined;
}

/** Why the books could not take an entry, which would otherwise stop the whole import. */
export function objection(scene: Scene, fact: StatedFact): Doubt | undefined {
  const { holdings } = scene;
  const holding = "symbol" in fact && fact.symbol ? holdings.of(fact.symbol) : undefined;
  switch (fact.type) {
    case "trade":
    case "cash-in-lieu":
      return otherCurrency(scene, fact.symbol, fact.currency);
    case "opening":
    case "reinvestment":
      return (
        otherCurrency(scene, fact.symbol, fact.currency) ??
        otherWay(scene, fact.symbol, fact.type === "opening" && fact.short === true)
      );
    case "split":
      if (holding)
        return dec(splitQuantity(holding.quantity, fact.to, fact.from)).isZero()
          ? { reason: phrase("import.splitToNothing", { symbol: fact.symbol }) }
          : undefined;
      holdings.scale(fact.symbol, fact.to, fact.from);
      return { reason: phrase("import.nothingToSplit", { symbol: fact.symbol }), harmless: true };
    case "stock-dividend":
    case "transfer":
    case "spin-off":
    case "merger":
    case "rename": {
      if (!holding) return lacking(scene, fact.symbol, fact.type === "merger" ? dec(fact.quantity) : null);
      const paidIn = fact.type === "merger" && fact.amount !== "0" ? fact.currency : undefined;
      const converted = "converted" in fact ? fact.converted?.currency : undefined;
      const into = "into" in fact ? fact.into : undefined;
      return (
        otherCurrency(scene, fact.symbol, paidIn) ??
        (into
          ? (otherCurrency(scene, into, converted ?? holding.currency) ??
            otherWay(scene, into, holding.quantity.isNegative()))
          : undefined)
      );
    }
    default:
      return undefined;
  }
}
