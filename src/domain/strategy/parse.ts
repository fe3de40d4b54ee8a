import jsep from "jsep";
import { badInput, type DeskError, messageOf } from "../errors.ts";
import { symbolField } from "../fields.ts";
import { choicesFor, didYouMean } from "../text.ts";
import { phrase, sentences, type Text } from "../words/phrase.ts";
import {
  ARITHMETIC,
  type Arithmetic,
  type Comparison,
  type Figure,
  type Params,
  type Span,
  type Test,
} from "./expression.ts";
import { BAR_FIELDS, FUNCTIONS, isSeries, periodProblems } from "./functions.ts";
import { outOfReach, POSITION_FIELDS } from "./position.ts";

/** The names that an expression may use. */
export interface Scope {
  params: Params;
  fields: readonly string[];
  /** Fields that are true or false. */
  flags: readonly string[];
  /** Indicators and `x[k]` need bars; research has none. */
  hasBars: boolean;
}

/** What an expression on prices may name. `isHeld` is for `exit` and `trail`. */
export const priceScope = (params: Params, isHeld = false): Scope => ({
  params,
  fields: [...BAR_FIELDS, "total", ...(isHeld ? POSITION_FIELDS : [])],
  flags: [],
  hasBars: true,
});

const MAX_CHARACTERS = 500;
const COMPARISONS: readonly string[] = ["<", "<=", ">", ">=", "==", "!="];
const CROSSINGS = new Map<string, [now: Comparison, before: Comparison]>([
  ["crossesAbove", [">", "<="]],
  ["crossesBelow", ["<", ">="]],
]);
/** The functions that say where or when something is read, with what each takes. */
const READERS = new Map([
  ["change", [["series", "period"], ["period"]]],
  ["monthly", [["x"]]],
  ["weekly", [["x"]]],
  ["of", [['"SPY"', "x"]]],
]);
const FUNCTION_NAMES = [...FUNCTIONS.keys(), ...READERS.keys(), ...CROSSINGS.keys()];
const TYPESET: Record<string, string> = {
  "≥": ">=",
  "≤": "<=",
  "≠": "!=",
  "−": "-",
  "×": "*",
  "“": '"',
  "”": '"',
  "‘": "'",
  "’": "'",
  "&&": " and ",
  "||": " or ",
};

jsep.addBinaryOp("or", 1);
jsep.addBinaryOp("and", 2);
jsep.addUnaryOp("not");

export const mistake = (said: Text): DeskError => badInput("BAD_EXPRESSION", said);
const number = (value: number): Figure => ({ kind: "number", value });
// jsep types every node loosely; its `type` tells which core node it is.
const core = (node: jsep.Expression): jsep.CoreExpression => node as jsep.CoreExpression;

/** Traders write RSI, SMA and Close. A parameter keeps the spelling that its owner gave it. */
function respelled(text: string, { params, fields, flags }: Scope): string {
  const builtIn = ["and", "or", "not", ...fields, ...flags, ...FUNCTION_NAMES];
  return text.replace(/\b[a-z]\w*/gi, (word) =>
    Object.hasOwn(params, word) ? word : (builtIn.find((name) => name.toLowerCase() === word.toLowerCase()) ?? word),
  );
}

function syntaxOf(typed: string, scope: Scope): jsep.Expression {
  if (typed.length > MAX_CHARACTERS) throw mistake(phrase("expression.tooLong", { limit: MAX_CHARACTERS }));
  const plain = typed.normalize("NFKC").replace(/[≥≤≠−×“”‘’]|&&|\|\|/g, (sign) => TYPESET[sign] ?? sign);
  const text = respelled(plain, scope);
  // A symbol such as "GC=F" is no comparison.
  const bare = text.replace(/"[^"]*"|'[^']*'/g, "");
  if (/\bcross(?:es)? (?:above|below|over|under)\b/i.test(bare)) throw mistake(phrase("expression.crossing"));
  if (bare.includes("%")) throw mistake(phrase("expression.percent"));
  if (/(?<![<>=!])=(?!=)/.test(bare)) throw mistake(phrase("expression.equals"));
  try {
    return jsep(text);
  } catch (error) {
    const isUnbalanced = text.split("(").length !== text.split(")").length;
    throw mistake(sentences(`${messageOf(error)}.`, isUnbalanced && phrase("expression.quoteInList")));
  }
}

const formsOf = (name: string): string[][] | undefined => FUNCTIONS.get(name)?.forms ?? READERS.get(name);

function misused(name: string, forms = formsOf(name) ?? []): DeskError {
  const written = forms.map((form) => `${name}(${form.join(", ")})`);
  const last = written.pop() ?? name;
  return mistake(
    written.length > 0
      ? phrase("expression.writeEither", { forms: written, last })
      : phrase("expression.write", { form: last }),
  );
}

function nameOf(name: string, { params, fields, flags, hasBars }: Scope): Figure {
  if (Object.hasOwn(params, name)) return { kind: "param", name };
  if (fields.includes(name) || flags.includes(name)) return { kind: "field", name };
  if (hasBars && POSITION_FIELDS.includes(name)) throw mistake(phrase("expression.noPosition", { name }));
  if (hasBars && formsOf(name)) throw misused(name);
  const [, called = "", period] = /^([a-z]+)_?(\d+)$/.exec(name.toLowerCase()) ?? [];
  const known = [
    ...fields,
    ...flags,
    ...Object.keys(params),
    ...(FUNCTIONS.has(called) ? [`${called}(${period})`] : []),
  ];
  const advice = didYouMean(name, known) || (hasBars && phrase("expression.sees", { fields: [...fields] }));
  throw mistake(sentences(phrase("expression.unknownName", { name }), advice));
}

function calleeOf({ callee }: jsep.CallExpression): string {
  const node = core(callee);
  return node.type === "Identifier" ? node.name : "";
}

type Reader<Inner> = (syntax: jsep.Expression, scope: Scope) => Inner;

/** `monthly`, `weekly` and `of` take a number or a condition, and give the same. */
function elsewhere<Inner>(
  node: jsep.CallExpression,
  scope: Scope,
  read: Reader<Inner>,
): { kind: "span"; span: Span; of: Inner } | { kind: "symbol"; symbol: string; of: Inner } | null {
  const name = calleeOf(node);
  const [first, second, extra] = node.arguments;
  if (name === "monthly" || name === "weekly") {
    if (!first || second) throw misused(name);
    return { kind: "span", span: name, of: read(first, scope) };
  }
  if (name !== "of") return null;
  const symbol = symbolField.safeParse(typeof first?.value === "string" ? first.value : null).data;
  if (!symbol || !second || extra) throw misused(name);
  return { kind: "symbol", symbol, of: read(second, scope) };
}

function callOf(node: jsep.CallExpression, scope: Scope): Figure {
  const name = calleeOf(node);
  if (CROSSINGS.has(name)) throw mistake(phrase("expression.conditionForNumber", { name }));
  const forms = formsOf(name);
  if (!forms)
    throw mistake(sentences(phrase("expression.unknownFunction", { name }), choicesFor(name, FUNCTION_NAMES)));
  const form = forms.find(({ length }) => length === node.arguments.length);
  if (!form) throw misused(name);
  const count = form.filter(isSeries).length;
  const given = node.arguments.map((argument) => figureOf(argument, scope));
  if (name === "change") {
    const [bars = number(1), of = { kind: "field", name: "close" } as const] = given.toReversed();
    return { kind: "change", of, bars };
  }
  return { kind: "call", name, series: given.slice(0, count), constants: given.slice(count) };
}

function figureOf(syntax: jsep.Expression, scope: Scope): Figure {
  const node = core(syntax);
  if (node.type === "Identifier") return nameOf(node.name, scope);
  if (node.type === "Literal" && /number|boolean/.test(typeof node.value)) return number(Number(node.value));
  if (node.type === "UnaryExpression" && (node.operator === "-" || node.operator === "+")) {
    const of = figureOf(node.argument, scope);
    return node.operator === "+" ? of : { kind: "arithmetic", operator: "*", left: number(-1), right: of };
  }
  if (node.type === "BinaryExpression" && Object.hasOwn(ARITHMETIC, node.operator)) {
    const operator = node.operator as Arithmetic; // Checked on the line above.
    return { kind: "arithmetic", operator, left: figureOf(node.left, scope), right: figureOf(node.right, scope) };
  }
  if (node.type === "CallExpression" || (node.type === "MemberExpression" && node.computed)) {
    if (!scope.hasBars) throw mistake(phrase("expression.noBars"));
    if (node.type === "CallExpression") return elsewhere(node, scope, figureOf) ?? callOf(node, scope);
    return { kind: "ago", of: figureOf(node.object, scope), bars: figureOf(node.property, scope) };
  }
  if (node.type === "UnaryExpression" && node.operator === "not") throw mistake(phrase("expression.brackets"));
  if (node.type === "BinaryExpression" && COMPARISONS.includes(node.operator)) {
    throw mistake(phrase("expression.chained"));
  }
  if (node.type === "Compound") throw mistake(phrase("expression.compound"));
  throw mistake(phrase("expression.onlyThese"));
}

function crossingOf(node: jsep.CallExpression, [now, before]: [Comparison, Comparison], scope: Scope): Test {
  const [left, right, extra] = node.arguments.map((argument) => figureOf(argument, scope));
  if (!left || !right || extra) throw misused(calleeOf(node), [["a", "b"]]);
  return {
    kind: "and",
    left: { kind: "compare", operator: now, left, right },
    right: { kind: "held", of: { kind: "compare", operator: before, left, right }, bars: number(1) },
  };
}

function testOf(syntax: jsep.Expression, scope: Scope): Test {
  const node = core(syntax);
  if (node.type === "BinaryExpression" && (node.operator === "and" || node.operator === "or")) {
    return { kind: node.operator, left: testOf(node.left, scope), right: testOf(node.right, scope) };
  }
  if (node.type === "BinaryExpression" && COMPARISONS.includes(node.operator)) {
    const operator = node.operator as Comparison; // Checked on the line above.
    return { kind: "compare", operator, left: figureOf(node.left, scope), right: figureOf(node.right, scope) };
  }
  if (node.type === "UnaryExpression" && node.operator === "not")
    return { kind: "not", of: testOf(node.argument, scope) };
  if (node.type === "Identifier" && scope.flags.includes(node.name)) {
    return { kind: "compare", operator: "!=", left: nameOf(node.name, scope), right: number(0) };
  }
  if (node.type === "MemberExpression" && node.computed && scope.hasBars) {
    return { kind: "held", of: testOf(node.object, scope), bars: figureOf(node.property, scope) };
  }
  const crossing = node.type === "CallExpression" && scope.hasBars && CROSSINGS.get(calleeOf(node));
  if (crossing) return crossingOf(node, crossing, scope);
  const moved = node.type === "CallExpression" && scope.hasBars && elsewhere(node, scope, testOf);
  if (moved) return moved;
  figureOf(node, scope);
  throw mistake(phrase("expression.numberForCondition"));
}

function checked<Parsed extends Figure | Test>(parsed: Parsed, { params }: Scope): Parsed {
  const [problem] = periodProblems(parsed, params);
  if (problem) throw mistake(problem);
  const name = outOfReach(parsed);
  if (name) throw mistake(phrase("expression.positionInside", { name }));
  return parsed;
}

export const parseFigure = (text: string, scope: Scope): Figure =>
  checked(figureOf(syntaxOf(text, scope), scope), scope);

export const parseTest = (text: string, scope: Scope): Test => checked(testOf(syntaxOf(text, scope), scope), scope);
