import { parseSync } from "ofx-js";
import { badInput, causeOf } from "../../domain/errors.ts";
import { dec } from "../../domain/money/decimal.ts";
import { POSITIONS } from "../../domain/statement/statement.ts";
import { phrase } from "../../domain/words/phrase.ts";
import { ofxLayout } from "./formats/ofx.ts";
import { type Fields, fromSentence, hasValue, SWEEP } from "./layout.ts";
import { optionIn } from "./options.ts";
import { type Records, withoutCancel } from "./row-reader.ts";

type Node = { [tag: string]: unknown };
type Leaves = Record<string, string>;

/** The parser's time doubles with each letter of a tag, and none of the standard's is longer. */
const LONGEST_TAG = 20;

const listOf = (value: unknown): Node[] =>
  [value].flat().filter((item): item is Node => typeof item === "object" && item !== null);

/** Every aggregate with one of these tags, however deep. */
function within(node: Node, tags: RegExp): [tag: string, node: Node][] {
  return Object.entries(node).flatMap(([tag, value]) =>
    listOf(value).flatMap((child): [string, Node][] => (tags.test(tag) ? [[tag, child]] : within(child, tags))),
  );
}

/** An aggregate's values by tag, the first of each. An original currency is left out: its amounts are already converted. */
function leavesOf(node: Node, leaves: Leaves = {}): Leaves {
  for (const [tag, value] of Object.entries(node)) {
    if (typeof value === "string") leaves[tag] ??= value.trim();
    else if (tag !== "ORIGCURRENCY") for (const child of listOf(value)) leavesOf(child, leaves);
  }
  return leaves;
}

function parsed(file: string, text: string): Node {
  try {
    if (new RegExp(`<\\w{${LONGEST_TAG + 1}}`).test(text)) throw badInput("BAD_FILE", phrase("table.longTag"));
    // The older syntax closes no value, so a parser would take an empty one for an aggregate.
    const empty = /<(MEMO|NAME|TICKER|CHECKNUM|REFNUM|MESSAGE|SECNAME|FIID|DESC)>\s*(?=<(?!\/\1>))/g;
    return parseSync(text.replace(empty, "")).OFX;
  } catch (error) {
    throw badInput("BAD_FILE", phrase("table.badOfx", { file, cause: causeOf(error) }));
  }
}

/** OFX has no thousands, so a comma is a decimal mark. */
const number = (text = ""): string => fromSentence(text.replace(",", ".").replace(/^\+/, ""));
const floatOf = (text?: string): number => Number(number(text));
const dateOf = (text = ""): string => text.slice(0, 8);

function securitiesOf(root: Node): Map<string, Fields> {
  const described = within(root, /^(STOCK|MF|DEBT|OPT|OTHER)INFO$/).map(([tag, node]) => ({
    tag,
    node,
    leaves: leavesOf(node),
  }));
  const tickers = new Map(described.map(({ leaves }) => [leaves.UNIQUEID, leaves.TICKER]));
  return new Map(
    described.map(({ tag, node, leaves: { UNIQUEID: id = "", TICKER, SECNAME: name, ...terms } }): [string, Fields] => {
      const symbol = TICKER || id;
      if (tag === "DEBTINFO") return [id, { symbol, name, instrument: "bond" }];
      if (tag !== "OPTINFO")
        return [id, { symbol, name, instrument: !TICKER && tag === "MFINFO" ? "fund" : undefined }];
      const underlying = tickers.get(leavesOf(listOf(node.SECID)[0] ?? {}).UNIQUEID);
      const spelt = `${underlying} ${terms.DTEXPIRE?.slice(2, 8)} ${terms.OPTTYPE} ${terms.STRIKEPRICE}`;
      const option = optionIn(symbol) ?? (underlying && optionIn(spelt));
      return [id, { symbol: option || symbol, name, instrument: "option", multiplier: number(terms.SHPERCTRCT) }];
    }),
  );
}

/** Some brokers' totals have a bond's accrued interest in them, and some have not. */
function totalOf({ TOTAL, TRNAMT, ACCRDINT, UNITS, UNITPRICE }: Leaves): string {
  const [total, accrued] = [floatOf(TOTAL), Math.abs(floatOf(ACCRDINT))];
  const clean = Math.abs(floatOf(UNITS) * floatOf(UNITPRICE));
  const isLeftOut = [clean / 100, clean * 10].some((worth) => Math.abs(Math.abs(total) - worth) < accrued / 2);
  return isLeftOut
    ? fromSentence(
        dec(total)
          .plus(Math.sign(total) * accrued)
          .toString(),
      )
    : number(TOTAL ?? TRNAMT);
}

function fieldsOf(tag: string, leaves: Leaves, isPlan: boolean): Fields {
  const { MEMO, NAME, UNITS, UNITPRICE, AVGCOSTBASIS, TFERACTION } = leaves;
  const memo = [...new Set([NAME, MEMO].filter(Boolean))].join(" ");
  const type =
    leaves.BUYTYPE ?? leaves.SELLTYPE ?? leaves.OPTBUYTYPE ?? leaves.OPTSELLTYPE ?? leaves.INCOMETYPE ?? leaves.TRNTYPE;
  const isTrade = /^(BUY|SELL)/.test(tag);
  const isSweep = isTrade && /money fund (purchase|redemption)|\bsweep|core account/i.test(memo);
  const isFunded = isTrade && isPlan && !/exchange|reinvest|dividend/i.test(memo);
  const fields: Fields = {
    date: dateOf(leaves.DTTRADE ?? leaves.DTPOSTED),
    action: isSweep ? SWEEP : `${tag} ${isFunded ? "PLAN" : (type ?? TFERACTION ?? "")} |${memo}`,
    note: memo,
    quantity: number(UNITS),
    price: number(UNITPRICE),
    amount: totalOf(leaves),
    fee: ["COMMISSION", "FEES", "TAXES", "LOAD"].map((name) => number(leaves[name])).join("\n"),
    withholding: isTrade ? "" : number(leaves.WITHHOLDING),
    cancels: leaves.REVERSALFITID && `${tag} ${memo}`,
  };
  if (isTrade) fields.cancels ||= withoutCancel(memo).cancels;
  if (tag === "SPLIT") fields.ratio = `${floatOf(leaves.NUMERATOR)}:${floatOf(leaves.DENOMINATOR)}`;
  if (tag !== "TRANSFER") return fields;
  const [units, price] = [Math.abs(floatOf(UNITS)), floatOf(UNITPRICE)];
  fields.quantity = `${TFERACTION === "OUT" ? "-" : ""}${number(UNITS).replace(/^-/, "")}`;
  if (/expense|\bfee/i.test(memo)) fields.amount = number((units * price).toFixed(2));
  // The standard means the cost of each share, and some brokers give that of all.
  const cost = floatOf(AVGCOSTBASIS);
  if (cost > 0 && price > 0)
    fields.price = number(
      String(Math.abs(Math.log(cost / price)) < Math.abs(Math.log(cost / units / price)) ? cost : cost / units),
    );
  return fields;
}

function positionsOf(account: Node, asOf: string): [Leaves, Fields][] {
  const date = dateOf(asOf);
  const held = within(account, /^INVPOS$/).map(([, node]): [Leaves, Fields] => {
    const leaves = leavesOf(node);
    const quantity = `${leaves.POSTYPE === "SHORT" ? "-" : ""}${number(leaves.UNITS).replace(/^-/, "")}`;
    return [
      leaves,
      { date, action: "holding", quantity, price: number(leaves.UNITPRICE), worth: number(leaves.MKTVAL) },
    ];
  });
  const { AVAILCASH, MARGINBALANCE } = leavesOf(listOf(account.INVBAL)[0] ?? {});
  const cash = [AVAILCASH, floatOf(MARGINBALANCE) < 0 ? MARGINBALANCE : ""].filter(hasValue);
  return [...held, ...cash.map((amount): [Leaves, Fields] => [{}, { date, action: "cash", amount: number(amount) }])];
}

function transactionsOf(account: Node): [Leaves, Fields][] {
  const lists = [...listOf(account.INVTRANLIST), ...listOf(account.BANKTRANLIST)];
  const items = lists.flatMap((list) => within(list, /./)).map(([tag, node]) => [tag, leavesOf(node)] as const);
  // A workplace plan reports no cash: what it buys was paid in.
  const isPlan = items.some(([, leaves]) => leaves.INV401KSOURCE) && !items.some(([tag]) => tag === "INVBANKTRAN");
  return items.flatMap(([tag, leaves]): [Leaves, Fields][] => {
    const fields = fieldsOf(tag, leaves, isPlan);
    const fraction: Fields = { date: fields.date, action: "FRACCASH", amount: number(leaves.FRACCASH) };
    return hasValue(leaves.FRACCASH)
      ? [
          [leaves, fields],
          [leaves, fraction],
        ]
      : [[leaves, fields]];
  });
}

/** The line on which each transaction has its id. Null for a file that has several on one line. */
function linesOf(text: string): Map<string, number> | null {
  const lines = new Map<string, number>();
  for (const [index, line] of text.split("\n").entries()) {
    const [first, second] = line.matchAll(/<FITID>([^<]*)/g);
    if (second) return null;
    if (first) lines.set(first[1]?.trim() ?? "", index + 1);
  }
  return lines;
}

/** An OFX or QFX file's transactions, or, if it has none, its list of what is held. */
export function ofxRecords(file: string, text: string): Records {
  const root = parsed(file, text);
  const accounts = within(root, /^(INV)?STMTRS$/).map(([, node]) => node);
  if (accounts.length === 0) throw badInput("UNKNOWN_FORMAT", phrase("table.noOfxAccount", { file }));
  const [securities, lines, { ORG = "", BROKERID = ORG }] = [securitiesOf(root), linesOf(text), leavesOf(root)];
  const moved = accounts.map(transactionsOf);
  const isList = moved.every((items) => items.length === 0) && text.includes("<INVPOS>");
  const layout = ofxLayout(BROKERID, isList ? POSITIONS : "ofx");
  const records = accounts.flatMap((account, at) => {
    const { CURDEF, ACCTID, DTASOF = "" } = leavesOf(account);
    return (isList ? positionsOf(account, DTASOF) : (moved[at] ?? [])).map(([{ UNIQUEID, CURSYM, FITID }, fields]) => ({
      line: (FITID && lines?.get(FITID)) || 0,
      layout,
      fields: {
        ...fields,
        ...(UNIQUEID && (securities.get(UNIQUEID) ?? { symbol: UNIQUEID })),
        currency: CURSYM ?? CURDEF,
        id: FITID && `${ACCTID} ${FITID}`,
      },
    }));
  });
  for (const [index, record] of records.entries()) record.line ||= index + 1;
  // The parser gives all transactions of one tag together, so their order in the file is lost.
  records.sort((a, b) => (a.fields.date ?? "").localeCompare(b.fields.date ?? "") || a.line - b.line);
  return { layout, records, skipped: [] };
}
