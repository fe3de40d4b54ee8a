import { dec } from "../money/decimal.ts";
import { venueOf } from "../trading/venue.ts";
import type { Text } from "../words/phrase.ts";
import { phrase } from "../words/phrase.ts";
import { beingSold, heldIn, sellable } from "./account.ts";
import { type Case, type Finding, pass, veto } from "./finding.ts";

/** Rules that need no cap: they ask whether the desk knows enough, and is allowed, to trade at all. */
type Gate = (given: Case) => Finding[];

const wrongAccount: Gate = ({ order, account }) =>
  order.accountId === account.id ? pass : veto("WRONG_ACCOUNT", phrase("rule.wrongAccount"));

const isUntraded = ({ order, account }: Case): boolean =>
  account.untraded?.some(({ symbol }) => symbol === order.symbol) ?? false;

const notTraded: Gate = (given) =>
  isUntraded(given) ? veto("NOT_TRADED", phrase("books.notTraded", { symbol: given.order.symbol })) : pass;

const oversell: Gate = (given) => {
  const {
    order: { symbol, quantity },
    account,
  } = given;
  if (isUntraded(given) || sellable(account, symbol).greaterThanOrEqualTo(quantity)) return pass;
  const [held, selling] = [heldIn(account, symbol), beingSold(account, symbol)];
  const figures = { symbol, quantity, held: held.toString(), selling: selling.toString() };
  return veto(
    "OVERSELL",
    selling.isZero() ? phrase("rule.oversell", figures) : phrase("rule.oversellWorking", figures),
  );
};

const rulesInvalid: Gate = ({ rules }) =>
  rules.problem === null && rules.caps ? pass : veto("RULES_INVALID", rules.problem ?? phrase("rule.noCaps"));

const halted: Gate = ({ account }) =>
  account.halted === null ? pass : veto("HALTED", phrase("rule.halted", { reason: account.halted }));

const noStrategy: Gate = ({ order }) =>
  order.strategy || order.byOwner ? pass : veto("NO_STRATEGY", phrase("rule.noStrategy"));

const orderInDoubt: Gate = ({ order, account }) =>
  account.working.some(({ symbol, inDoubt }) => inDoubt && symbol === order.symbol)
    ? veto("ORDER_IN_DOUBT", phrase("rule.inDoubt", { symbol: order.symbol }))
    : pass;

const inconsistentData: Gate = ({ account }) =>
  account.inconsistencies.flatMap((message) => veto("INCONSISTENT_DATA", message));

const unfunded: Gate = ({ account: { equity } }) =>
  equity !== null && dec(equity).lessThanOrEqualTo(0) ? veto("UNFUNDED", phrase("rule.unfunded")) : pass;

const mend = (symbol: string): Text => phrase("rule.mendPrice", { symbol });

const noPrice: Gate = (given) => {
  const { order, account, quote } = given;
  const unpriced = new Set([
    ...(quote || isUntraded(given) ? [] : [order.symbol]),
    ...[...account.holdings, ...(account.untraded ?? [])].flatMap(({ symbol, value }) =>
      value === null ? symbol : [],
    ),
    ...account.working.flatMap(({ symbol, side, value }) => (side === "buy" && value === null ? symbol : [])),
  ]);
  if (unpriced.size > 0) {
    return [...unpriced].flatMap((symbol) => veto("NO_PRICE", phrase("rule.noPrice", { symbol, cure: mend(symbol) })));
  }
  return [account.equity, account.cash, account.dayGain].includes(null)
    ? veto("NO_PRICE", phrase("rule.noRate"))
    : pass;
};

/** Hand-kept books often hold something that is priced by hand now and then, which need not stop all buying. */
const stalePrice: Gate = ({ order, account, quote }) => {
  const stale = (symbol: string, outcome: Finding["outcome"]): Finding => ({
    code: "STALE_PRICE",
    outcome,
    message: phrase("rule.stalePrice", { symbol, cure: mend(symbol) }),
  });
  const others = account.holdings.filter((holding) => holding.stale && holding.symbol !== order.symbol);
  return [
    ...(quote?.stale ? [stale(order.symbol, "veto")] : []),
    ...others.map(({ symbol }) => stale(symbol, venueOf(account.broker).books === "owner" ? "warn" : "veto")),
  ];
};

export const SELL_GATES = [wrongAccount, notTraded, oversell];

export const BUY_GATES = [
  wrongAccount,
  notTraded,
  rulesInvalid,
  halted,
  noStrategy,
  orderInDoubt,
  inconsistentData,
  unfunded,
  noPrice,
  stalePrice,
];
