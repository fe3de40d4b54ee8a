import { badInput } from "../errors.ts";
import { dec } from "../money/decimal.ts";
import type { Params } from "../strategy/expression.ts";
import { paramValue } from "../strategy/file-schema.ts";
import { phrase } from "../words/phrase.ts";

const MAX_TRIES = 100_000;

export interface Axis {
  name: string;
  values: number[];
}

const tooMany = (): Error => badInput("SWEEP_TOO_LARGE", phrase("backtest.sweepTooLarge"));

/** `fast=2:50:2` is from 2 through 50 in steps of 2, and `fast=10,20,50` lists its values. */
export function readAxis(text: string): Axis {
  const [, name, range = ""] = /^\s*(\w+)\s*=(.*)$/.exec(text) ?? [];
  const isRange = range.includes(":");
  const parts = range.split(isRange ? ":" : ",");
  const numbers = parts.flatMap((part) => paramValue.safeParse(part).data ?? []);
  const [from = 0, to = 0, step = 1] = numbers;
  if (!name || numbers.length < parts.length || (isRange && (parts.length > 3 || step <= 0 || to < from))) {
    throw badInput("BAD_SWEEP", phrase("backtest.notARange", { text: JSON.stringify(text) }));
  }
  if (!isRange) return { name, values: [...new Set(numbers)] };
  const length = dec(to).minus(from).dividedBy(step).floor().toNumber() + 1;
  if (length > MAX_TRIES) throw tooMany();
  return { name, values: Array.from({ length }, (_, index) => dec(step).times(index).plus(from).toNumber()) };
}

/** Each text is one value, as in `fast=20`. */
export function readParams(texts: string[]): Params {
  const entries = texts.map((text) => {
    const [, name, typed] = /^\s*(\w+)\s*=(.*)$/.exec(text) ?? [];
    const value = paramValue.safeParse(typed).data;
    if (value === undefined)
      throw badInput("BAD_PARAMETER", phrase("backtest.notAParam", { text: JSON.stringify(text) }));
    return [name, value];
  });
  return Object.fromEntries(entries);
}

/** Every combination, with the last axis changing fastest. */
export function combinationsOf(axes: Axis[]): Params[] {
  const repeated = axes.find(({ name }, index) => axes.findIndex((axis) => axis.name === name) < index);
  if (repeated) throw badInput("BAD_SWEEP", phrase("backtest.sweptTwice", { name: repeated.name }));
  if (axes.reduce((count, { values }) => count * values.length, 1) > MAX_TRIES) throw tooMany();
  return axes.reduce<Params[]>(
    (combinations, { name, values }) =>
      combinations.flatMap((params) => values.map((value) => ({ ...params, [name]: value }))),
    [{}],
  );
}
