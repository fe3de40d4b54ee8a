import type { Comparison } from "./expression.ts";

/** A condition's value at each bar. In this order `and` is the least, `or` the greatest and `not` the mirror. */
export type Truths = Uint8Array;
export const FALSE = 0;
export const UNDEFINED = 1;
export const TRUE = 2;

/** A sweep spends most of its time in this file. Its loops cast their reads, since all their columns are equally long. */
function above(left: Float64Array, right: Float64Array, result: Truths): void {
  for (let index = 0, { length } = result; index < length; index++) {
    const first = left[index] as number;
    const second = right[index] as number;
    // TRUE, FALSE and UNDEFINED. Looking up their names on each bar makes this loop half as slow again.
    result[index] = first > second ? 2 : first <= second ? 0 : 1;
  }
}

/** This, `either` and `opposite` write over their first argument. */
export function both(result: Truths, other: Truths): Truths {
  for (let index = 0; index < result.length; index++)
    result[index] = Math.min(result[index] as number, other[index] as number);
  return result;
}

export function either(result: Truths, other: Truths): Truths {
  for (let index = 0; index < result.length; index++)
    result[index] = Math.max(result[index] as number, other[index] as number);
  return result;
}

const FOUR_TRUE = TRUE * 0x01010101;

/** Four bars at a step. */
export function opposite(result: Truths): Truths {
  const words = new Int32Array(result.buffer, result.byteOffset, result.length >> 2);
  for (let index = 0, { length } = words; index < length; index++) words[index] = FOUR_TRUE - (words[index] as number);
  for (let index = 4 * words.length; index < result.length; index++) result[index] = TRUE - (result[index] as number);
  return result;
}

const COLUMNS_IN_A_BLOCK = 16;

type Compare = (operator: Comparison, left: Float64Array, right: Float64Array) => Truths;

/** Every comparison is made from "above". The last one is remembered, since an exit so often mirrors its entry. */
export function comparerOf(length: number): Compare {
  const known = new Uint8Array(length);
  let pair: Float64Array[] = [];
  let spare = new Uint8Array(0);
  /** Columns are cut from a block, at whole words, since making each by itself costs more than filling it. */
  function copyOfKnown(): Truths {
    const room = 4 * Math.ceil(length / 4);
    if (spare.length < room) spare = new Uint8Array(COLUMNS_IN_A_BLOCK * room);
    const column = spare.subarray(0, length);
    spare = spare.subarray(room);
    column.set(known);
    return column;
  }
  function isAbove(left: Float64Array, right: Float64Array): Truths {
    if (pair[0] !== left || pair[1] !== right) above(left, right, known);
    pair = [left, right];
    return copyOfKnown();
  }
  return (operator, left, right) => {
    switch (operator) {
      case ">":
        return isAbove(left, right);
      case "<":
        return isAbove(right, left);
      case ">=":
        return opposite(isAbove(right, left));
      case "<=":
        return opposite(isAbove(left, right));
      case "!=":
        return either(isAbove(left, right), isAbove(right, left));
      case "==":
        return opposite(either(isAbove(left, right), isAbove(right, left)));
    }
  };
}

/** One comparison, for where there is no column. */
export function compared(operator: Comparison, left: number, right: number): number {
  if (Number.isNaN(left) || Number.isNaN(right)) return UNDEFINED;
  if (left === right) return operator === "<=" || operator === ">=" || operator === "==" ? TRUE : FALSE;
  return operator === "!=" || operator[0] === (left > right ? ">" : "<") ? TRUE : FALSE;
}
