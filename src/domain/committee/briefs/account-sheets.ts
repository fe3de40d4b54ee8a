import { type FactRow, factsOf } from "../../market/fact.ts";
import { dec } from "../../money/decimal.ts";
import { type Maybe, total } from "../../money/unknown.ts";
import type { Account } from "../../rulebook/account.ts";
import type { Proposal } from "../../rulebook/finding.ts";
import { phrase } from "../../words/phrase.ts";
import type { Candidate, PortfolioRisk, RunInputs } from "../inputs.ts";
import { figure, type Sheet } from "./dossier.ts";

const ratio = (part: Maybe | undefined, whole: Maybe | undefined): number | null =>
  part && whole && Number(whole) > 0 ? Number(part) / Number(whole) : null;

const numberOf = (text: Maybe | undefined): number | null => (text ? Number(text) : null);

const heldValue = ({ holdings }: Account, symbol: string): Maybe => {
  const holding = holdings.find((held) => held.symbol === symbol);
  return holding ? holding.value : "0";
};

function riskRows({ symbols, ...whole }: PortfolioRisk, symbol: string, holdsAny: boolean): FactRow[] {
  const own = symbols[symbol];
  const rows: FactRow[] = [
    ["correlation", "Its correlation with the rest", own?.correlation, "points"],
    ["riskShare", "Its share of the risk", own?.riskShare, "share"],
    ["account.beta", "Account's beta", whole.beta, "points"],
    ["account.volatility", "Account's volatility", whole.volatility, "share"],
    ["lossToStops", "Loss if all stops fill", whole.lossToStops, "share"],
    ["worstReplay", "Worst past crash, replayed", whole.worstReplay, "change"],
  ];
  return [["beta", "Its beta", own?.beta, "points"], ...(holdsAny ? rows : [])];
}

/** The account as it bears on one symbol. It has no price or indicator in it. */
export function holdingsSheet(
  { at, risk, rules: { caps, targets } }: RunInputs,
  account: Account,
  { symbol, pricing, planned }: Candidate,
): Sheet {
  const holding = account.holdings.find((held) => held.symbol === symbol);
  const target = targets.find((asset) => asset.symbol === symbol);
  const priceToCost = ratio(pricing?.price, holding?.averageCost);
  const buying = account.working.filter(({ side }) => side === "buy");
  const others = account.holdings
    .filter((held) => held !== holding)
    .sort((a, b) => Number(b.value) - Number(a.value))
    .slice(0, 4);
  const facts = factsOf(at, account.currency, [
    ["equity", "Equity", numberOf(account.equity), "money"],
    ["cashShare", "Cash", ratio(account.cash, account.equity), "share"],
    [
      "reserved",
      "Cash promised to other buys",
      buying.length > 0 ? ratio(total(buying.map(({ value }) => value)), account.equity) : null,
      "share",
    ],
    ["cashBuffer", "Cash that must stay", numberOf(caps?.cashBuffer), "share"],
    ["weight", `Weight of ${symbol}`, ratio(heldValue(account, symbol), account.equity), "share"],
    target
      ? ["targetWeight", "Its target weight", Number(target.weight), "share"]
      : ["weightCap", "Cap on one symbol", numberOf(caps?.concentration), "share"],
    ["planOrder", "The plan's order, of equity (it goes whatever you say)", planned || null, "change"],
    ["gain", "Its unrealized gain", priceToCost === null ? null : priceToCost - 1, "change"],
    ["positions", "Positions", account.holdings.length, "count"],
    ["dayChange", "Account today", ratio(account.dayGain, account.dayStartEquity), "change"],
    ["dayLossCap", "Day's loss that halts buying", numberOf(caps?.dailyLoss), "share"],
    ...(risk ? riskRows(risk, symbol, account.holdings.length > 0) : []),
    ...others.map(
      (held): FactRow => [
        `weight.${held.symbol}`,
        `Weight of ${held.symbol}`,
        ratio(held.value, account.equity),
        "share",
      ],
    ),
  ]);
  const gaps = [
    account.equity === null && phrase("gap.unvalued"),
    risk?.volatility === null && account.equity !== null && phrase("gap.riskUnmeasured"),
    account.inconsistencies.length > 0 && phrase("gap.unconfirmed"),
    account.holdings.some(({ stale }) => stale) && phrase("gap.staleHolding"),
  ];
  return { facts, gaps: gaps.filter((gap) => gap !== false) };
}

/** A sized buy in figures. */
export function proposalSheet(
  { at, account }: RunInputs,
  candidate: Candidate,
  { quantity, limit, stop, strategy, ladder, rung }: Proposal,
): Sheet {
  const entry = dec(limit ?? candidate.pricing?.ask ?? candidate.close);
  const share = (perShare: string): number | null =>
    ratio(
      dec(perShare)
        .times(quantity)
        .times(candidate.pricing?.rate ?? 1)
        .toString(),
      account.equity,
    );
  const distance = stop === null ? null : entry.minus(stop);
  const range = figure(candidate.price, "atr14");
  const [size, weight] = [share(entry.toString()), ratio(heldValue(account, candidate.symbol), account.equity)];
  const facts = factsOf(at, candidate.company.currency, [
    ["strategy", "Strategy", strategy, "text"],
    ["rung", "Rung of a planned ladder, whose stop is fixed", ladder && rung + 1, "count"],
    ["quantity", "Quantity", Number(quantity), "count"],
    ["limit", limit === null ? "Price, at the market" : "Limit", entry.toNumber(), "price"],
    ["stop", "Stop", numberOf(stop), "price"],
    ["stopDepth", "Stop below the limit", distance?.dividedBy(entry).toNumber(), "share"],
    ["stopInRanges", "The same in daily ranges", distance && range ? distance.toNumber() / range : null, "times"],
    ["size", "Cost, of equity", size, "share"],
    ["risk", "Loss at the stop, of equity", distance && share(distance.toString()), "share"],
    ["weightAfter", "Weight after", size === null || weight === null ? null : size + weight, "share"],
  ]);
  return { facts, gaps: stop === null ? ["It has no stop."] : [] };
}
