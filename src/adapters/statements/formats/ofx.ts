import { POSITIONS } from "../../../domain/statement/statement.ts";
import { IS_INTERNAL, type Layout } from "../layout.ts";
import { CORE_POSITION } from "./fidelity.ts";
import { POSITION_ROWS } from "./positions.ts";
import { SETTLEMENT_FUND } from "./vanguard.ts";

/** An action is a transaction's tag, then its own type if it has one, and after a bar its memo. */
const KINDS: Layout["kinds"] = [
  [/^(BUY|SELL)\w+ PLAN/, "contribution"],
  [/^SELL\w+ (SELLSHORT|SELLTOOPEN)/, "short"],
  [/^BUY\w+ (BUYTOCOVER|BUYTOCLOSE)/, "cover"],
  [/^SELLOPT/, "close"],
  [/^SELL\w+ .*\|.*(merger|tender)/i, "redemption"],
  [/^BUY/, "buy"],
  [/^SELL/, "sell"],
  [/^CLOSUREOPT/, "expiry"],
  [/^REINVEST/, "reinvested"],
  [/^RETOFCAP|^INCOME .*\|.*return of cap/i, "capital"],
  [/^FRACCASH|^INCOME .*\|.*in lieu of (?!div)|^INCOME .*\|.*cash in lieu/i, "fraction"],
  [/^INCOME INTEREST/, "interest"],
  [/^INCOME (DIV|CGLONG|CGSHORT)/, "dividend"],
  [/^INCOME/, "other"],
  [/^(INVEXPENSE|INVBANKTRAN) .*\|.*(withh|foreign tax|\bnra\b)/i, "withholding"],
  [/^(INVEXPENSE|MARGININTEREST)/, "fee"],
  [/^SPLIT/, "ratio"],
  [/^JRNL/, IS_INTERNAL],
  [/^TRANSFER .*\|.*spin-? ?off/i, "spinoff"],
  [/^TRANSFER .*\|.*split/i, "split"],
  [/^TRANSFER .*\|.*stock div/i, "stockDividend"],
  [/^TRANSFER .*\|.*(name|symbol) change/i, "rename"],
  [/^TRANSFER .*\|.*(merger|reorg|conversion)/i, "reorganisation"],
  [/^TRANSFER OUT.*\|.*(expense|\bfee)/i, "feeInShares"],
  [/^TRANSFER IN/, "in"],
  [/^TRANSFER OUT/, "out"],
  [/^\w+ (FEE|SRVCHG)|^INVBANKTRAN .*\|.*(\bfees?\b|margin int)/i, "fee"],
  [/^\w+ INT\b|^INVBANKTRAN .*\|.*\binterest\b/i, "interest"],
  [/^\w+ DIV\b|^INVBANKTRAN .*\|.*\bdividend/i, "dividend"],
  [/^STMTTRN|^INVBANKTRAN (?!OTHER)|\|.*(transfer|deposit|withdraw|wire|contribution|\bach\b|\beft\b)/i, "transfer"],
];

const CASH_FUNDS: [broker: RegExp, label: string, funds?: RegExp][] = [
  [/fidelity/i, "Fidelity", CORE_POSITION],
  [/vanguard/i, "Vanguard", SETTLEMENT_FUND],
  [/schwab/i, "Schwab"],
  [/ameritrade/i, "TD Ameritrade", /^MMDA\d*$/],
];

/** OFX has tags and no columns, so its records are made whole, and only their meaning is told here. */
export function ofxLayout(institution: string, format: "ofx" | typeof POSITIONS): Layout {
  const [, broker = institution.slice(0, 60) || "OFX", cashFunds] =
    CASH_FUNDS.find(([name]) => name.test(institution)) ?? [];
  const layout: Layout = {
    format,
    broker,
    cashFunds,
    needs: [],
    columns: {},
    kinds: KINDS,
    amounts: "net",
    signed: true,
    corrects: true,
  };
  return format === POSITIONS ? { ...layout, ...POSITION_ROWS } : layout;
}
