import jsep from "jsep";
import { badInput, type DeskError, messageOf } from "../errors.ts";
import { choicesFor, didYouMean } from "../text.ts";
import { textOf } from "../words/phrase.ts";
import { ARITHMETIC, type Arithmetic, type Comparison, type Figure, type Params, type Test } from "./expression.ts";
import { FUNCTIONS, periodProblems } from "./functions.ts";

/** The names that an expression may use. */
export interface Scope {
  params: Params;
  fields: readonly string[];
  /** Fields that are true or false. */
  flags: readonly string[];
  /** Indicators and `x[k]` need bars; research has none. */
  hasBars: boolean;
}

const MAX_CHARACTERS = 500;
const COMPARISONS: readonly string[] = ["<", "<=", ">", ">=", "==", "!="];
const CROSSINGS = new Map<string, [now: Comparison, before: Comparison]>([
  ["crossesAbove", [">", "<="]],
  ["crossesBelow", ["<", ">="]],
]);
const TYPESET: Record<string, string> = {
  "≥": ">=",
  "≤": "<=",
  "≠": "!=",
  "−": "-",
  "×": "*",
  "&&": " and ",
  "||": " or ",
};

jsep.addBinaryOp("or", 1);
jsep.addBinaryOp("and", 2);
jsep.addUnaryOp("not");

const mistake = (message: string): DeskError => badInput("BAD_EXPRESSION", message);
const number = (value: number): Figure => ({ kind: "number", value });
// jsep types every node loosely; its `type` tells which core node it is.
const core = (node: jsep.Expression): jsep.CoreExpression => node as jsep.CoreExpression;

/** Traders write RSI, SMA and Close. A parameter keeps the spelling that its owner gave it. */
function respelled(text: string, { params, fields, flags }: Scope): string {
  const builtIn = ["and", "or", "not", ...fields, ...flags, ...FUNCTIONS.keys(), ...CROSSINGS.keys()];
  return text.replace(/\b[a-z]\w*/gi, (word) =>
    Object.hasOwn(params, word) ? word : (builtIn.find((name) => name.toLowerCase() === word.toLowerCase()) ?? word),
  );
}

function syntaxOf(typed: string, scope: Scope): jsep.Expression {
  if (typed.length > MAX_CHARACTERS) throw mistake(`It is over the limit of ${MAX_CHARACTERS} characters.`);
  const plain = typed.normalize("NFKC").replace(/[≥≤≠−×]|&&|\|\|/g, (sign) => TYPESET[sign] ?? sign);
  const text = respelled(plain, scope);
  if (/\bcross(?:es)? (?:above|below|over|under)\b/i.test(text))
    throw mistake("Write crossesAbove(a, b) or crossesBelow(a, b).");
  if (text.includes("%")) throw mistake("Write a share as a fraction here, such as 0.92 * close.");
  if (/(?<![<>=!])=(?!=)/.test(text)) throw mistake("Compare with ==, <= or >=.");
  try {
    return jsep(text);
  } catch (error) {
    const hint = text.split("(").length === text.split(")").length ? "" : " In a [list], put each condition in quotes.";
    throw mistake(`${messageOf(error)}.${hint}`);
  }
}

function nameOf(name: string, { params, fields, flags, hasBars }: Scope): Figure {
  if (Object.hasOwn(params, name)) return { kind: "param", name };
  if (fields.includes(name) || flags.includes(name)) return { kind: "field", name };
  const usage = hasBars && FUNCTIONS.get(name)?.usage;
  if (usage) throw mistake(`Write ${usage}.`);
  const [, called = "", period] = /^([a-z]+)_?(\d+)$/.exec(name.toLowerCase()) ?? [];
  const known = [
    ...fields,
    ...flags,
    ...Object.keys(params),
    ...(FUNCTIONS.has(called) ? [`${called}(${period})`] : []),
  ];
  const sees = hasBars ? ` An expression sees only ${fields.join(", ")}, indicators and your params.` : "";
  throw mistake(`"${name}" is not a known name. ${textOf(didYouMean(name, known)) || sees.trim()}`.trim());
}

function calleeOf({ callee }: jsep.CallExpression): string {
  const node = core(callee);
  return node.type === "Identifier" ? node.name : "";
}

function callOf(node: jsep.CallExpression, scope: Scope): Figure {
  const name = calleeOf(node);
  const known = FUNCTIONS.get(name);
  if (CROSSINGS.has(name)) throw mistake(`${name} is a condition, where a number is needed.`);
  if (!known) {
    const names = [...FUNCTIONS.keys(), ...CROSSINGS.keys()];
    throw mistake(`"${name}" is not a known function. ${textOf(choicesFor(name, names))}`);
  }
  const [count] = known.forms.find(([series, constants]) => series + constants === node.arguments.length) ?? [];
  if (count === undefined) throw mistake(`Write ${known.usage}.`);
  const given = node.arguments.map((argument) => figureOf(argument, scope));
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
    if (!scope.hasBars) throw mistake("Indicators and earlier bars belong under enter, not under requires.");
    if (node.type === "CallExpression") return callOf(node, scope);
    return { kind: "ago", of: figureOf(node.object, scope), bars: figureOf(node.property, scope) };
  }
  if (node.type === "UnaryExpression" && node.operator === "not") throw mistake("Use brackets, as in not (a > b).");
  if (node.type === "BinaryExpression" && COMPARISONS.includes(node.operator)) {
    throw mistake("A comparison stands where a number is needed. Join comparisons with and, as in a < b and b < c.");
  }
  if (node.type === "Compound")
    throw mistake("Give one expression, with no words beside it and no commas inside its numbers.");
  throw mistake("Use only numbers, names, + - * /, comparisons, and, or, not, and x[k].");
}

function crossingOf(node: jsep.CallExpression, [now, before]: [Comparison, Comparison], scope: Scope): Test {
  const [left, right, extra] = node.arguments.map((argument) => figureOf(argument, scope));
  if (!left || !right || extra) throw mistake(`Write ${calleeOf(node)}(a, b).`);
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
  figureOf(node, scope);
  throw mistake("This is a number, where a condition is needed. Compare it, as in close > sma(50).");
}

function checked<Parsed extends Figure | Test>(parsed: Parsed, { params }: Scope): Parsed {
  const [problem] = periodProblems(parsed, params);
  if (problem) throw mistake(problem);
  return parsed;
}

export const parseFigure = (text: string, scope: Scope): Figure =>
  checked(figureOf(syntaxOf(text, scope), scope), scope);

export const parseTest = (text: string, scope: Scope): Test => checked(testOf(syntaxOf(text, scope), scope), scope);
