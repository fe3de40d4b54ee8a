import { percent } from "../fields.ts";
import { type DecimalText, dec } from "../money/decimal.ts";
import { phrase } from "../words/phrase.ts";
import type { Figure, Params } from "./expression.ts";
import { mistake, parseFigure, priceScope } from "./parse.ts";
import { onPurchase } from "./position.ts";

/** A fraction under a price, or a level. */
export type WrittenStop = { below: DecimalText } | { level: Figure };

/** A trailing rule as a ticket stores it: what the owner wrote, such as `10%`, with the parameters that it names. */
export interface Trail {
  text: string;
  params: Params;
}

/** `2 * atr(14)` is how far away a stop lies. Taken as a level, it would be a stop that never fires. */
const isDistance = (figure: Figure): boolean => {
  if (figure.kind === "arithmetic") return isDistance(figure.left) && isDistance(figure.right);
  if ("of" in figure) return figure.kind === "change" || isDistance(figure.of);
  return figure.kind === "call" ? ["atr", "stddev"].includes(figure.name) : figure.kind !== "field";
};

export function readStop(key: "stop" | "trail", text: string, params: Params): WrittenStop {
  const share = percent.safeParse(text).data;
  if (share && share !== "0" && share !== "1") return { below: share };
  const level = /^[^a-z]*%/i.test(text) ? null : parseFigure(text, priceScope(params, key === "trail"));
  if (level && !isDistance(level)) return { level };
  throw mistake(phrase(key === "stop" ? "strategy.giveStop" : "strategy.giveTrail"));
}

/** A trail's share lies under `best`. */
export function levelOfTrail(trail: WrittenStop): Figure {
  if ("level" in trail) return trail.level;
  const right: Figure = { kind: "number", value: dec(1).minus(trail.below).toNumber() };
  return { kind: "arithmetic", operator: "*", left: { kind: "field", name: "best" }, right };
}

/** Where a trail starts, for a strategy that gives no other stop. */
export const firstStopOf = (trail: WrittenStop): WrittenStop =>
  "level" in trail ? { level: onPurchase(trail.level) } : trail;

/** Takes a `Strategy`. */
export function trailOf({
  trail,
  params,
}: {
  trail: { text: string; level: Figure } | null;
  params: Params;
}): Trail | null {
  if (!trail) return null;
  const written = JSON.stringify(trail.level);
  const used = Object.entries(params).filter(([name]) => written.includes(JSON.stringify({ kind: "param", name })));
  return { text: trail.text, params: Object.fromEntries(used) };
}
