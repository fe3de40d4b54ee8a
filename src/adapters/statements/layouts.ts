import { COMMSEC } from "./formats/commsec.ts";
import { DEGIRO_ACCOUNT } from "./formats/degiro-account.ts";
import { DEGIRO_TRANSACTIONS } from "./formats/degiro-transactions.ts";
import { ETORO } from "./formats/etoro.ts";
import { FIDELITY } from "./formats/fidelity.ts";
import { FREETRADE } from "./formats/freetrade.ts";
import { GHOSTFOLIO } from "./formats/ghostfolio.ts";
import { IBKR_FLEX } from "./formats/ibkr-flex.ts";
import { PLAIN } from "./formats/plain.ts";
import { REVOLUT } from "./formats/revolut.ts";
import { ROBINHOOD } from "./formats/robinhood.ts";
import { SCHWAB } from "./formats/schwab.ts";
import { TRADING_212 } from "./formats/trading212.ts";
import { VANGUARD } from "./formats/vanguard.ts";
import { WEALTHFOLIO } from "./formats/wealthfolio.ts";
import type { Layout } from "./layout.ts";

/** The first whose columns a header has is taken, so the least demanding come last. */
export const LAYOUTS: Layout[] = [
  ROBINHOOD,
  SCHWAB,
  ...FIDELITY,
  ETORO,
  FREETRADE,
  REVOLUT,
  DEGIRO_ACCOUNT,
  DEGIRO_TRANSACTIONS,
  ...VANGUARD,
  TRADING_212,
  ...IBKR_FLEX,
  ...COMMSEC,
  ...GHOSTFOLIO,
  ...WEALTHFOLIO,
  PLAIN,
];
