import { dec, sum } from "../money/decimal.ts";
import { venueOf } from "../trading/venue.ts";
import { textOf } from "../words/phrase.ts";
import { type Case, type Finding, pass, veto } from "./finding.ts";

/** Rules that need no cap: they ask whether the desk knows enough, and is allowed, to trade at all. */
type Gate = (given: Case) => Finding[];

const wrongAccount: Gate = ({ order, account }) =>
  order.accountId === account.id
    ? pass
    : veto("WRONG_ACCOUNT", "This was made for another account than the one connected.");

const oversell: Gate = ({ order: { symbol, quantity }, account }) => {
  const held = dec(account.holdings.find((holding) => holding.symbol === symbol)?.quantity ?? 0);
  const selling = sum(
    account.working.flatMap((order) =>
      order.symbol === symbol && order.side === "sell" && !order.protective ? order.quantity : [],
    ),
  );
  const already = selling.isZero() ? "" : `, and ${selling} are already being sold`;
  return held.minus(selling).lessThan(quantity)
    ? veto("OVERSELL", `You hold ${held} ${symbol}${already}, so ${quantity} cannot be sold.`)
    : pass;
};

const rulesInvalid: Gate = ({ rules }) =>
  rules.problem === null && rules.caps ? pass : veto("RULES_INVALID", rules.problem ?? "There are no caps.");

const halted: Gate = ({ account }) =>
  account.halted === null
    ? pass
    : veto("HALTED", `The desk is halted (${account.halted}). "countersign resume" lifts it.`);

const noStrategy: Gate = ({ order }) =>
  order.strategy || order.byOwner ? pass : veto("NO_STRATEGY", "A buy must cite a strategy whose conditions hold.");

const orderInDoubt: Gate = ({ order, account }) =>
  account.working.some(({ symbol, inDoubt }) => inDoubt && symbol === order.symbol)
    ? veto(
        "ORDER_IN_DOUBT",
        `An order for ${order.symbol} may or may not have reached the broker. Run "countersign sync".`,
      )
    : pass;

const inconsistentData: Gate = ({ account }) =>
  account.inconsistencies.flatMap((message) => veto("INCONSISTENT_DATA", textOf(message)));

const unfunded: Gate = ({ account: { equity } }) =>
  equity !== null && dec(equity).lessThanOrEqualTo(0)
    ? veto("UNFUNDED", "The account holds nothing. Make a deposit first.")
    : pass;

const mend = (symbol: string): string => `"countersign record price ${symbol} PRICE" gives one.`;

const noPrice: Gate = ({ order, account, quote }) => {
  const unpriced = new Set([
    ...(quote ? [] : [order.symbol]),
    ...account.holdings.flatMap(({ symbol, value }) => (value === null ? symbol : [])),
    ...account.working.flatMap(({ symbol, side, value }) => (side === "buy" && value === null ? symbol : [])),
  ]);
  if (unpriced.size > 0) {
    return [...unpriced].flatMap((symbol) =>
      veto("NO_PRICE", `${symbol} has no price or exchange rate, so the caps cannot be checked. ${mend(symbol)}`),
    );
  }
  return [account.equity, account.cash, account.dayGain].includes(null)
    ? veto(
        "NO_PRICE",
        'An exchange rate or a previous close is missing, so the caps cannot be checked. See "countersign status".',
      )
    : pass;
};

/** Hand-kept books often hold something that is priced by hand now and then, which need not stop all buying. */
const stalePrice: Gate = ({ order, account, quote }) => {
  const stale = (symbol: string, outcome: Finding["outcome"]): Finding => ({
    code: "STALE_PRICE",
    outcome,
    message: `The price of ${symbol} is out of date. ${mend(symbol)}`,
  });
  const others = account.holdings.filter((holding) => holding.stale && holding.symbol !== order.symbol);
  return [
    ...(quote?.stale ? [stale(order.symbol, "veto")] : []),
    ...others.map(({ symbol }) => stale(symbol, venueOf(account.broker).books === "owner" ? "warn" : "veto")),
  ];
};

export const SELL_GATES = [wrongAccount, oversell];

export const BUY_GATES = [
  wrongAccount,
  rulesInvalid,
  halted,
  noStrategy,
  orderInDoubt,
  inconsistentData,
  unfunded,
  noPrice,
  stalePrice,
];
