import type { Numeric } from "../money/decimal.ts";
import { dec } from "../money/decimal.ts";
import { formatShare } from "../money/format.ts";
import type { Maybe } from "../money/unknown.ts";
import { minus, shareOf } from "../money/unknown.ts";
import type { Caps, Rules, Target } from "../settings/rules.ts";
import type { Text } from "../words/phrase.ts";
import { phrase } from "../words/phrase.ts";
import type { Account } from "./account.ts";
import { cappedSymbols, exposureTo, reservedIn } from "./account.ts";
import type { RuleCode } from "./finding.ts";

/** How near the account is to one cap. */
export interface CapMeter {
  code: RuleCode;
  unit: "share" | "count";
  /** Null when a price that it needs is unknown. */
  used: number | null;
  cap: number;
  /** The holding or order that comes nearest. */
  symbol: string | null;
}

type Reading = Pick<CapMeter, "used" | "symbol">;

/** One unknown makes the largest unknown. */
const largest = (readings: Reading[]): Reading =>
  readings.find(({ used }) => used === null) ??
  readings.reduce((most, next) => ((next.used ?? 0) > (most.used ?? 0) ? next : most), { used: 0, symbol: null });

/** From the same counts that the rules use. */
export function capMeters(account: Account, caps: Caps, targets: Target[], stopDepths: Reading[]): CapMeter[] {
  const { equity, cash, working, dayGain, dayStartEquity } = account;
  const symbols = [...cappedSymbols(account, targets)];
  const weigh = (symbol: string | null, value: Maybe): Reading => ({
    symbol,
    used: value === "0" ? 0 : shareOf(value, equity),
  });
  const share = (code: RuleCode, cap: Numeric, reading: Reading): CapMeter => ({
    code,
    unit: "share",
    cap: Number(cap),
    ...reading,
  });
  const count = (code: RuleCode, cap: number, used: number): CapMeter => ({
    code,
    unit: "count",
    cap,
    used,
    symbol: null,
  });
  const dayChange = dayGain === "0" ? 0 : shareOf(dayGain, dayStartEquity);
  return [
    share(
      "CONCENTRATION",
      caps.concentration,
      largest(symbols.map((symbol) => weigh(symbol, exposureTo(account, symbol)))),
    ),
    share("CASH_BUFFER", dec(1).minus(caps.cashBuffer), weigh(null, minus(equity, minus(cash, reservedIn(account))))),
    share(
      "PER_TRADE_CAP",
      caps.perTrade,
      largest(working.filter(({ side }) => side === "buy").map(({ symbol, value }) => weigh(symbol, value))),
    ),
    share("STOP_TOO_DEEP", caps.stopLoss, largest(stopDepths)),
    share("DAILY_LOSS_HALT", caps.dailyLoss, {
      used: dayChange === null ? null : Math.max(0, -dayChange),
      symbol: null,
    }),
    count("MAX_POSITIONS", caps.maxPositions, symbols.length),
    count("MAX_DAILY_ORDERS", caps.maxDailyOrders, account.ordersToday),
  ];
}

/** The holdings that weigh more than their cap. A plan's answer to its band. */
export function heavyHoldings(
  account: Account,
  { caps, targets, plan }: Rules,
): { symbol: string; weight: number; cap: number; text: Text }[] {
  return account.holdings.flatMap(({ symbol, value }) => {
    const target = targets.find((each) => each.symbol === symbol);
    const [weight, cap] = [shareOf(value, account.equity) ?? 0, Number(target?.weight ?? caps?.concentration)];
    if (!caps || (plan && target) || weight <= cap) return [];
    const text = phrase("cap.heavy", { symbol, weight: formatShare(weight), cap: formatShare(cap) });
    return { symbol, weight, cap, text };
  });
}

/** The caps that the account is already past, as prices or an opening balance can leave it. */
export function capsExceeded(account: Account, rules: Rules): Text[] {
  const { caps, targets } = rules;
  if (!caps) return [];
  const [inCash, count] = [shareOf(account.cash, account.equity) ?? 1, cappedSymbols(account, targets).size];
  return [
    ...heavyHoldings(account, rules).map(({ text }) => text),
    ...(inCash < Number(caps.cashBuffer)
      ? [phrase("cap.lowCash", { share: formatShare(inCash), cap: formatShare(caps.cashBuffer) })]
      : []),
    ...(count > caps.maxPositions ? [phrase("cap.crowded", { count, cap: caps.maxPositions })] : []),
  ];
}
