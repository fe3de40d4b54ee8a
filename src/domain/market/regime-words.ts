import { formatShare, signed } from "../money/format.ts";
import type { Text } from "../words/phrase.ts";
import { phrase, termOf } from "../words/phrase.ts";
import type { Regime } from "./regime.ts";

type Read = (id: "change30" | "range52w") => number | null;

function moveInWords(read: Read): Text {
  const [change, place] = [read("change30"), read("range52w")];
  return phrase("regime.move", {
    change: change === null ? null : signed(formatShare(change)),
    place: place === null ? null : formatShare(place, 0),
  });
}

/** `range_bound` is whatever no other regime claims, a steep fall included, so it is never said alone. */
export const regimeInWords = (regime: Regime, read: Read): Text =>
  regime === "range_bound"
    ? phrase("regime.withMove", { regime: termOf(regime), move: moveInWords(read) })
    : termOf(regime);
