import { type Decimal, ZERO } from "../../domain/money/decimal.ts";
import { type Move, type StatedFact, type StatementRow, unexplained } from "../../domain/statement/statement.ts";
import { phrase, type Text } from "../../domain/words/phrase.ts";
import {
  capitalFacts,
  chargeFacts,
  exchangeFacts,
  income,
  incomeFacts,
  movementFacts,
  reinvestmentFacts,
  separateFee,
  taxKeptBack,
  withholdingFacts,
} from "./cash-facts.ts";
import { MOVES_NOTHING } from "./layout.ts";
import { nonZero, type Reading, symbolOf, wordsOf } from "./reading.ts";
import { securityOf } from "./security.ts";
import { entryFacts, holdingFacts, openingFacts, ratioIn } from "./stated-facts.ts";
import { feePaid, tradeFacts } from "./trade-facts.ts";
import { quoted, required, Unbookable } from "./unbookable.ts";

export type Meaning = Pick<StatementRow, "facts" | "move" | "doubt" | "cancels" | "trait">;

type Kinds = Reading["kind"][];

const TRADES: Kinds = ["buy", "sell", "trade", "short", "cover", "close"];
const TAXED: Kinds = [...TRADES, "dividend", "reinvested", "capital", "interest", "other", "withholding", null];

/** The cash that a broker's row moved. Some brokers leave out the sign where the kind of row tells it. */
function cashOf(reading: Reading): Decimal {
  const { amount, kind, layout, fields, currency, feeCurrency } = reading;
  if (!amount || layout.amounts === "typed") return ZERO;
  const isOut = !fields.cancels && (kind === "buy" || kind === "cover" || kind === "withdrawal");
  const cash = isOut ? amount.abs().negated() : amount;
  return layout.amounts === "gross" && feeCurrency === currency ? cash.minus(feePaid(reading)) : cash;
}

const asUnexplained = (reading: Reading, symbol = reading.symbol): StatedFact =>
  unexplained(
    wordsOf(reading.fields, cashOf(reading).isZero()),
    cashOf(reading).toString(),
    reading.currency,
    symbol ?? undefined,
  );

/** Its cash is booked, as neither income nor money paid in. Half of an exchange would only mislead. */
export const notUnderstood = (reading: Reading, doubt: Text): Meaning => ({
  facts: [asUnexplained(reading.kind === "exchange" ? { ...reading, amount: null } : reading)],
  doubt,
});

function move(reading: Reading, cause: Move["cause"], quantity = reading.quantity, called?: Move["called"]): Meaning {
  const { priceCurrency: currency, fields, layout } = reading;
  const moved = nonZero(quantity);
  if (!moved && cashOf(reading).isZero() && cause !== "expiry") throw new Unbookable(MOVES_NOTHING.reason, true);
  const security = securityOf(reading);
  const size = moved?.times(security.instrument?.multiplier ?? 1);
  const price = nonZero(reading.price) ?? (size && nonZero(reading.worth)?.dividedBy(size).toSignificantDigits(10));
  return {
    facts: [asUnexplained(reading, security.symbol)],
    move: {
      cause: moved || cause === "expiry" || cause === "fraction" ? cause : "payout",
      ...security,
      quantity: moved?.toString() ?? "0",
      price: price?.abs().toString() ?? null,
      currency,
      called,
      parent: symbolOf(fields.parent ?? "", layout, currency) ?? undefined,
    },
  };
}

function trade(reading: Reading): Meaning {
  const { kind, quantity, amount, fee, price, layout, fields } = reading;
  const isMirrored =
    Boolean(fields.cancels) || (kind === "buy" && layout.amounts !== "typed" && Boolean(quantity?.isNegative()));
  const isSale = kind === "trade" ? quantity?.isNegative() !== isMirrored : kind !== "buy" && kind !== "cover";
  const security = securityOf(reading);
  const held = security.instrument?.kind;
  if (held === "option" && !isMirrored && !nonZero(amount) && !nonZero(price) && layout.format !== "plain")
    return move(reading, "expiry");
  // A file that does not say which sales open a position leaves it to what is held.
  const isDerivative = held === "option" || (held === "other" && fields.instrument !== undefined && kind === "trade");
  const short = isSale && (kind === "short" || (kind !== "close" && isDerivative && layout.format !== "plain"));
  if (!isMirrored) {
    const facts = [...tradeFacts(reading, isSale ? "sell" : "buy", security, short), ...taxKeptBack(reading)];
    return kind === "cover" ? { facts, trait: "covers" } : { facts };
  }
  // A cancellation's figures are those of its original, with their signs turned.
  const turned = {
    ...reading,
    quantity: quantity?.abs() ?? null,
    amount: amount?.abs() ?? null,
    fee: layout.amounts === "gross" ? (fee?.negated() ?? null) : fee,
  };
  return { facts: tradeFacts(turned, isSale ? "sell" : "buy", security, short), cancels: {} };
}

/** A trade whose cash is paid in or out, or taken as a fee, or given, in the same row. */
function tradeWithItsCash(reading: Reading): Meaning {
  const { kind, quantity, amount, currency } = reading;
  const isSale = kind === "feeInShares" || quantity?.isNegative();
  const cash = required(nonZero(amount), "amount").abs();
  const facts = tradeFacts({ ...reading, amount: cash }, isSale ? "sell" : "buy", securityOf(reading));
  const paid = { amount: cash.toString(), currency, rate: null };
  if (kind === "award") return { facts: [...income(reading, "other", cash), ...facts] };
  if (!isSale) return { facts: [{ type: "deposit", ...paid }, ...facts] };
  return { facts: [...facts, { type: kind === "feeInShares" ? "fee" : "withdrawal", ...paid }] };
}

function transfer(reading: Reading): Meaning {
  const [quantity, amount] = [nonZero(reading.quantity), nonZero(reading.amount)];
  if (quantity && !amount) return move(reading, "transfer");
  // A money fund's shares are its dollars.
  if (!quantity || amount?.abs().equals(quantity.abs())) return { facts: movementFacts(reading) };
  throw new Unbookable(phrase("row.sharesAndAmount"));
}

/** What a row does to the books. */
export function meaningOf(reading: Reading): Meaning {
  const { kind, quantity, fields, layout } = reading;
  const isTyped = layout.amounts === "typed";
  if (nonZero(reading.withholding) && isTyped && !TAXED.includes(kind)) throw new Unbookable(phrase("row.strayTax"));
  if (TRADES.includes(kind)) return trade(reading);
  if (fields.cancels && (isTyped || kind === "ratio" || kind === "reinvested" || kind === "redemption"))
    throw new Unbookable(phrase("row.cancelsOther"));
  const leaving = quantity?.abs().negated() ?? null;
  const isTracked = layout.format !== "plain";
  switch (kind) {
    case "contribution":
    case "feeInShares":
    case "award":
      return tradeWithItsCash(reading);
    case "dividend":
    case "interest":
    case "other":
      return { facts: incomeFacts(reading, kind) };
    case "reinvested": {
      const security = securityOf(reading);
      if (!security.instrument || !isTracked)
        return {
          facts: reinvestmentFacts(reading, security.symbol),
          trait: isTyped && isTracked ? "perShare" : undefined,
        };
      // Only a trade can say that what it buys has no ticker.
      const paid = required(reading.amount, "amount").abs();
      const dividend = income({ ...reading, symbol: security.symbol }, "dividend", paid);
      return { facts: [...dividend, ...tradeFacts(reading, "buy", security)] };
    }
    case "capital":
      return { facts: capitalFacts(reading, securityOf(reading).symbol) };
    case "withholding":
      return { facts: withholdingFacts(reading) };
    case "fee":
      return { facts: chargeFacts(reading) };
    case "deposit":
    case "withdrawal":
    case "cash":
      return { facts: movementFacts(reading) };
    case "transfer":
      return transfer(reading);
    case "in":
    case "out":
      return move({ ...reading, amount: null }, "transfer", kind === "in" ? quantity : leaving);
    case "split":
      return move(reading, "split", quantity, /reverse|^spr$/i.test(fields.action ?? "") ? "reverse" : undefined);
    case "stockDividend":
      return move(reading, "split", quantity, "dividend");
    case "reorganisation":
    case "rename":
      return move(reading, "reorganisation", quantity, kind === "rename" ? kind : undefined);
    case "redemption":
      return move(reading, "reorganisation", leaving);
    case "spinoff":
      return move(reading, quantity?.greaterThan(0) ? "spin-off" : "reorganisation");
    case "expiry":
    case "fraction":
      return move(reading, kind);
    case "opening":
      return { facts: openingFacts(reading), trait: isTracked ? "transfers" : undefined };
    case "removal": {
      const gone = {
        symbol: securityOf(reading).symbol,
        quantity: required(nonZero(quantity), "quantity").abs().toString(),
      };
      return {
        facts: [{ type: "removal", ...gone }, ...separateFee(reading)],
        trait: isTracked ? "transfers" : undefined,
      };
    }
    case "ratio":
      return { facts: [{ type: "split", symbol: securityOf(reading).symbol, ...ratioIn(fields.ratio) }] };
    case "exchange":
      return { facts: exchangeFacts(reading) };
    case "price": {
      const price = required(reading.price?.greaterThan(0) ? reading.price : null, "price").toString();
      return { facts: [{ type: "price", symbol: securityOf(reading).symbol, price, currency: reading.currency }] };
    }
    case "entry":
      return { facts: entryFacts(reading), trait: fields.costShare ? undefined : "byMarket" };
    case "holding":
      return holdingFacts(reading);
    default:
      throw new Unbookable(phrase("row.unknownKind", { cell: quoted(fields.cancels ?? fields.action) }));
  }
}
