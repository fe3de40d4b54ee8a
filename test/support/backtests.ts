import { runBacktest } from "../../src/domain/backtest/backtest.ts";

import { historyOf } from "./strategies.ts";

/** A backtest of `{ACME: bars}` or `{ACME: {bars, dividends}}`, with no costs and no caps unless they are given. */
export function backtestOn(strategy, market, study = {}) {
  const histories = Object.entries(market).map(([symbol, given]) => historyOf(symbol, given));
  const terms = { cash: "100000", slippageBps: 0, commission: "0", caps: null, targets: [] };
  return runBacktest({ strategies: [strategy].flat(), histories, ...terms, ...study }).result;
}
