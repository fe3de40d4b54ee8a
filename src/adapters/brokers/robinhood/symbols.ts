import { DeskError } from "../../../domain/errors.ts";
import { batched } from "../batched.ts";
import { ToolRefusal } from "./client.ts";

const mayBeOneSymbol = (error: unknown): boolean =>
  error instanceof ToolRefusal ? error.isClearNo : error instanceof DeskError && error.code === "BAD_REPLY";

function noneIfUnknown(error: unknown): null {
  if (error instanceof ToolRefusal && error.status === 404) return null;
  throw error;
}

/** One symbol's row, from calls that take several. Null is a symbol not found. */
export function bySymbol<Row extends { symbol: string }>(
  size: number,
  fetchRows: (symbols: string[]) => Promise<Row[]>,
): (symbol: string) => Promise<Row | null> {
  const rowOf = batched(size, fetchRows, mayBeOneSymbol);
  return (symbol) => rowOf(symbol).catch(noneIfUnknown);
}
