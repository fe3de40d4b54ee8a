import { seeded } from "../domain/seeded.ts";

/** Every choice in a drill comes from here, so a seed always tells the same story. */
export interface Dice {
  chance(probability: number): boolean;
  /** A whole number, both ends included. */
  between(least: number, most: number): number;
  /** Undefined only for an empty list. */
  pick<Items extends readonly unknown[]>(
    items: Items,
  ): Items extends readonly [unknown, ...unknown[]] ? Items[number] : Items[number] | undefined;
}

export function diceOf(seed: number): Dice {
  const random = seeded(seed);
  const between = (least: number, most: number): number => least + Math.floor(random() * (most - least + 1));
  return {
    chance: (probability) => random() < probability,
    between,
    // The index is inside the list.
    pick: (items) => items[between(0, items.length - 1)] as never,
  };
}
