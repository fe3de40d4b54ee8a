import { formatPrice } from "../money/format.ts";

export type Arithmetic = "+" | "-" | "*" | "/";
export type Comparison = "<" | "<=" | ">" | ">=" | "==" | "!=";
export type Params = Readonly<Record<string, number>>;

/** Bars longer than a day. */
export type Span = "weekly" | "monthly";

/** An expression that gives a number for each bar. Expressions are plain JSON. */
export type Figure =
  | { kind: "number"; value: number }
  | { kind: "param"; name: string }
  | { kind: "field"; name: string }
  | { kind: "call"; name: string; series: Figure[]; constants: Figure[] }
  | { kind: "ago" | "change"; of: Figure; bars: Figure }
  | { kind: "span"; span: Span; of: Figure }
  | { kind: "symbol"; symbol: string; of: Figure }
  | { kind: "arithmetic"; operator: Arithmetic; left: Figure; right: Figure };

/** An expression that is true, false or undefined at each bar. */
export type Test =
  | { kind: "compare"; operator: Comparison; left: Figure; right: Figure }
  | { kind: "and" | "or"; left: Test; right: Test }
  | { kind: "not"; of: Test }
  | { kind: "held"; of: Test; bars: Figure }
  | { kind: "span"; span: Span; of: Test }
  | { kind: "symbol"; symbol: string; of: Test };

/** One line of `enter`, `exit` or `requires`, with the owner's own words for it if it has any. */
export interface Condition {
  words: string | null;
  text: string;
  test: Test;
}

export const ARITHMETIC: Record<Arithmetic, (left: number, right: number) => number> = {
  "+": (left, right) => left + right,
  "-": (left, right) => left - right,
  "*": (left, right) => left * right,
  "/": (left, right) => (right === 0 ? Number.NaN : left / right),
};

export const changeOf = (now: number, then: number): number => ARITHMETIC["/"](now, then) - 1;

/** The value of a figure that is the same at every bar, or null. */
export function constantOf(figure: Figure, params: Params): number | null {
  if (figure.kind === "number") return figure.value;
  if (figure.kind === "param") return params[figure.name] ?? Number.NaN;
  if (figure.kind !== "arithmetic") return null;
  const [left, right] = [constantOf(figure.left, params), constantOf(figure.right, params)];
  return left === null || right === null ? null : ARITHMETIC[figure.operator](left, right);
}

/** A figure with its parameters filled in. Equal figures are written alike, so this is also a cache key. */
export function writeFigure(figure: Figure, params: Params, nested = false): string {
  switch (figure.kind) {
    case "number":
    case "param":
      return String(constantOf(figure, params));
    case "field":
      return figure.name;
    case "call":
      return `${figure.name}(${[...figure.series, ...figure.constants].map((part) => writeFigure(part, params)).join(", ")})`;
    case "ago":
      return `${writeFigure(figure.of, params, true)}[${writeFigure(figure.bars, params)}]`;
    case "change":
      return `change(${writeFigure(figure.of, params)}, ${writeFigure(figure.bars, params)})`;
    case "span":
      return `${figure.span}(${writeFigure(figure.of, params)})`;
    case "symbol":
      return `of("${figure.symbol}", ${writeFigure(figure.of, params)})`;
    case "arithmetic": {
      const text = `${writeFigure(figure.left, params, true)} ${figure.operator} ${writeFigure(figure.right, params, true)}`;
      return nested ? `(${text})` : text;
    }
  }
}

/** An expression and every expression inside it, periods aside. */
export function partsOf(node: Figure | Test, parts: (Figure | Test)[] = []): (Figure | Test)[] {
  parts.push(node);
  if ("left" in node) return partsOf(node.right, partsOf(node.left, parts));
  if ("of" in node) partsOf(node.of, parts);
  if ("series" in node) for (const series of node.series) partsOf(series, parts);
  return parts;
}

/** The symbols that `of` names in some expressions. */
export const symbolsIn = (expressions: (Figure | Test)[]): string[] => [
  ...new Set(
    expressions.flatMap((node) => partsOf(node)).flatMap((part) => (part.kind === "symbol" ? part.symbol : [])),
  ),
];

export function writeValue(value: number): string {
  return Number.isInteger(value) || Math.abs(value) >= 1e5
    ? formatPrice(value).replace(/\.\d+$/, "")
    : formatPrice(value);
}

export const writeParams = (params: Params): string =>
  Object.entries(params)
    .map(([name, value]) => `${name}=${value}`)
    .join(" ");
