import {
  recordCashInLieu,
  recordMerger,
  recordReinvestment,
  recordRename,
  recordReturnOfCapital,
  recordSpinOff,
  recordSplit,
  recordStockDividend,
} from "./actions.ts";
import { recordCurrency, recordSettlement } from "./amend.ts";
import { deposit, recordExchange, recordFee, recordIncome, withdraw } from "./cash.ts";
import { recordOpening, recordPrice, recordRemoval, recordTrade, recordTransfer } from "./holdings.ts";

/** Every operation that books what the owner says happened, by its route. Each is a tool over MCP too. */
export const BOOKINGS = {
  "/deposit": deposit,
  "/withdraw": withdraw,
  "/record/trade": recordTrade,
  "/record/opening": recordOpening,
  "/record/income": recordIncome,
  "/record/fee": recordFee,
  "/record/exchange": recordExchange,
  "/record/split": recordSplit,
  "/record/price": recordPrice,
  "/record/spin-off": recordSpinOff,
  "/record/merger": recordMerger,
  "/record/rename": recordRename,
  "/record/cash-in-lieu": recordCashInLieu,
  "/record/return-of-capital": recordReturnOfCapital,
  "/record/reinvestment": recordReinvestment,
  "/record/stock-dividend": recordStockDividend,
  "/record/transfer": recordTransfer,
  "/record/removal": recordRemoval,
  "/record/settlement": recordSettlement,
  "/record/currency": recordCurrency,
};
