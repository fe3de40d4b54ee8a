import { bestTries, type Digest, digestOf, LATEST, methodOf } from "../domain/backtest/digest.ts";
import type { FilledBasket, Trade } from "../domain/backtest/records.ts";
import type { BacktestResult, Returns } from "../domain/backtest/result.ts";
import type { Flow } from "../domain/backtest/stage.ts";
import { formatMoney, formatPrice, formatShare } from "../domain/money/format.ts";
import { writeParams } from "../domain/strategy/expression.ts";
import {
  type Block,
  type Cell,
  type Column,
  type Document,
  documentOf,
  heading,
  labelled,
  listOf,
  paragraph,
  section,
  tableOf,
  toned,
} from "../domain/words/document.ts";
import { joined, phrase, type Text } from "../domain/words/phrase.ts";
import { findingsOf, ratio } from "./backtest-findings.ts";
import { ourName, rivalName, some, titleOf } from "./backtest-names.ts";
import { falls, rolling, years } from "./backtest-years.ts";
import { change, gain, money } from "./figures.ts";

const orNone = <Shown>(value: number | null, write: (value: number) => Shown): Shown | Text =>
  value === null ? phrase("backtest.none") : write(value);

const flowInWords = ({ amount, every }: Flow): Text =>
  phrase("backtest.flow", { amount: formatMoney(amount), period: phrase(`backtest.every.${every}`) });

export const moneyInWords = ({ cash, currency, deposit, withdraw }: Digest): Text =>
  joined("list", [
    phrase("backtest.opening", { cash: formatMoney(cash, currency) }),
    deposit && phrase("backtest.adding", { flow: flowInWords(deposit) }),
    withdraw && phrase("backtest.taking", { flow: flowInWords(withdraw) }),
  ]);

const costsInWords = ({ costs, slippage, commissions }: Digest): Text =>
  phrase("backtest.costs", {
    slippage: formatMoney(slippage),
    bps: costs.slippageBps,
    commissions: formatMoney(commissions),
    each: formatMoney(costs.commission),
  });

/** One column of a table of accounts. */
export type Account = Returns & Pick<Digest, "finalEquity" | "withdrawn"> & { name: Text; paidIn: string };

export const accountOf = ({ metrics, finalEquity, withdrawn, paidIn }: Digest, name: Text): Account => ({
  ...metrics,
  finalEquity,
  withdrawn,
  paidIn,
  name,
});

export function accountsTable(accounts: Account[], hasFlows: boolean): Block {
  const rows: ([Text, (account: Account) => Cell] | false)[] = [
    hasFlows && [phrase("backtest.paidIn"), ({ paidIn }) => money(paidIn)],
    accounts.some(({ withdrawn }) => withdrawn !== "0") && [
      phrase("backtest.withdrawn"),
      ({ withdrawn }) => money(withdrawn),
    ],
    [phrase("backtest.finalEquity"), ({ finalEquity }) => money(finalEquity)],
    [phrase(hasFlows ? "backtest.timeWeighted" : "backtest.return"), ({ totalReturn }) => change(totalReturn)],
    [phrase("backtest.annual"), ({ annualReturn }) => orNone(annualReturn, change)],
    hasFlows && [phrase("backtest.xirr"), ({ xirr }) => orNone(xirr, change)],
    [phrase("backtest.drawdown"), ({ maxDrawdown }) => change(maxDrawdown)],
    [phrase("backtest.volatility"), ({ volatility }) => orNone(volatility, formatShare)],
    [phrase("backtest.sharpeRatio"), ({ sharpe }) => ratio(sharpe)],
    [phrase("backtest.sortino"), ({ sortino }) => ratio(sortino)],
  ];
  type Row = [Text, (account: Account) => Cell];
  return tableOf(
    rows.filter((row) => row !== false),
    ["", ([label]) => label],
    ...accounts.map((account): Column<Row> => [account.name, ([, read]) => read(account), "numeric"]),
  );
}

function summary(digest: Digest): Document {
  const { period, paidIn, buyAndHold, benchmark, deposit, withdraw } = digest;
  const accounts = [
    accountOf(digest, ourName(digest)),
    { ...buyAndHold, paidIn, name: rivalName(digest) },
    ...(benchmark ? [{ ...benchmark, paidIn }] : []),
  ];
  const [verdict = "", ...others] = findingsOf(digest);
  return documentOf(
    paragraph(
      toned("muted", joined("clauses", [phrase("backtest.period", period), moneyInWords(digest), ...methodOf(digest)])),
    ),
    accountsTable(accounts, Boolean(deposit || withdraw)),
    paragraph(toned("strong", verdict)),
    others.map(paragraph),
  );
}

export const tradingFacts = (digest: Digest): [label: Text, value: Text][] => [
  [phrase("backtest.timeInvested"), formatShare(digest.metrics.exposure)],
  [
    phrase("backtest.turnover"),
    orNone(digest.metrics.turnover, (share) => phrase("backtest.aYear", { share: formatShare(share) })),
  ],
  [phrase("backtest.costsLabel"), costsInWords(digest)],
];

function trading(digest: Digest): Document {
  const { metrics, hasTraded, plan, strategies } = digest;
  return documentOf(
    hasTraded && labelled(...tradingFacts(digest)),
    hasTraded &&
      !(plan && strategies.length === 1) &&
      tableOf(
        [metrics],
        [phrase("backtest.closedTrades"), ({ trades }) => String(trades), "numeric"],
        [phrase("backtest.winRate"), ({ winRate }) => orNone(winRate, formatShare), "numeric"],
        [phrase("backtest.averageWin"), ({ averageWin }) => orNone(averageWin, change), "numeric"],
        [phrase("backtest.averageLoss"), ({ averageLoss }) => orNone(averageLoss, change), "numeric"],
        [phrase("backtest.profitFactor"), ({ profitFactor }) => ratio(profitFactor), "numeric"],
        [
          phrase("backtest.sessionsHeld"),
          ({ holdingTime }) => orNone(holdingTime, (time) => time.toFixed(1)),
          "numeric",
        ],
      ),
  );
}

const tradesTable = (trades: Trade[]): Block =>
  tableOf(
    trades,
    [phrase("backtest.symbol"), ({ symbol }) => symbol],
    [phrase("backtest.bought"), ({ entryDate }) => entryDate],
    [phrase("backtest.at"), ({ entryPrice }) => formatPrice(entryPrice), "numeric"],
    [phrase("backtest.quantity"), ({ quantity }) => quantity, "numeric"],
    [phrase("backtest.sold"), ({ exitDate }) => exitDate ?? ""],
    [phrase("backtest.soldAt"), ({ exitPrice }) => (exitPrice === null ? "" : formatPrice(exitPrice)), "numeric"],
    [phrase("backtest.gain"), (trade) => gain(trade.gain), "numeric"],
    [phrase("backtest.return"), (trade) => change(trade.return), "numeric"],
    [phrase("backtest.why"), ({ condition, reason }) => condition ?? phrase(`backtest.reason.${reason}`)],
  );

function basketsTable(baskets: FilledBasket[]): Block {
  const ordersOf = ({ orders }: FilledBasket, wanted: "buy" | "sell"): Text =>
    joined(
      "list",
      some(orders.flatMap(({ side, quantity, symbol }) => (side === wanted ? `${quantity} ${symbol}` : []))),
    );
  return tableOf(
    baskets,
    [phrase("books.date"), ({ date }) => date],
    [phrase("backtest.why"), ({ why }) => phrase(`backtest.for.${why}`)],
    [phrase("backtest.sold"), (basket) => ordersOf(basket, "sell")],
    [phrase("backtest.bought"), (basket) => ordersOf(basket, "buy")],
  );
}

/** Baskets where there is a plan, and the other strategies' trades. */
function orders({ trades, baskets, plan }: BacktestResult, all: boolean): Document {
  const own = trades.filter(({ strategy }) => strategy !== plan?.strategy);
  return documentOf(
    section(
      phrase(all ? "backtest.baskets" : "backtest.latestBaskets"),
      basketsTable(all ? baskets : baskets.slice(-LATEST)),
    ),
    section(phrase(all ? "backtest.trades" : "backtest.latestTrades"), tradesTable(all ? own : own.slice(-LATEST))),
  );
}

const search = ({ results, walkForward, plan, strategies }: BacktestResult): Document =>
  documentOf(
    section(
      phrase("backtest.bestTries"),
      tableOf(
        bestTries(results ?? []),
        [phrase("backtest.params"), ({ params }) => writeParams(params)],
        [phrase("backtest.sharpe"), ({ sharpe }) => ratio(sharpe), "numeric"],
        [phrase("backtest.finalEquity"), ({ finalEquity }) => money(finalEquity), "numeric"],
        [phrase("backtest.fall"), ({ maxDrawdown }) => change(maxDrawdown), "numeric"],
        [
          phrase(plan && strategies.length === 1 ? "backtest.baskets" : "backtest.trades"),
          ({ trades }) => String(trades),
          "numeric",
        ],
      ),
    ),
    section(
      phrase("backtest.walkForward"),
      tableOf(
        walkForward ?? [],
        [phrase("backtest.from"), ({ from }) => from],
        [phrase("backtest.to"), ({ to }) => to],
        [phrase("backtest.params"), ({ params }) => writeParams(params)],
        [phrase("backtest.sharpeBefore"), ({ trainedSharpe }) => ratio(trainedSharpe), "numeric"],
        [phrase("backtest.sharpeAfter"), ({ testedSharpe }) => ratio(testedSharpe), "numeric"],
        [phrase("backtest.return"), ({ testedReturn }) => change(testedReturn), "numeric"],
      ),
    ),
  );

export type Part = "summary" | "trading" | "search" | "years" | "rolling" | "falls" | "orders" | "assumptions";

/** In reading order, so that a page can set its charts between them. `all` lists every trade and basket. */
export const partsOfBacktest = (
  result: BacktestResult,
  all: boolean,
  digest = digestOf(result),
): Record<Part, Document> => ({
  summary: summary(digest),
  trading: trading(digest),
  search: search(result),
  years: years(result),
  rolling: rolling(result),
  falls: falls(result),
  orders: orders(result, all),
  assumptions: section(phrase("backtest.assumptions"), listOf(result.assumptions.map((text) => toned("muted", text)))),
});

export const backtestDocument = (result: BacktestResult, all = false, digest?: Digest): Document =>
  documentOf(heading(titleOf(result)), ...Object.values(partsOfBacktest(result, all, digest)));
