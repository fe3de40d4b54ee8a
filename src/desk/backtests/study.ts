import { readsStance } from "../../domain/backtest/backdrop.ts";
import { readBlend } from "../../domain/backtest/benchmark.ts";
import { planIn } from "../../domain/backtest/keeper.ts";
import type { Study } from "../../domain/backtest/setting.ts";
import { MARKET_SYMBOLS } from "../../domain/committee/briefs/market-sheet.ts";
import { badInput, DeskError } from "../../domain/errors.ts";
import type { PriceHistory } from "../../domain/market/bars.ts";
import type { Currency } from "../../domain/money/currency.ts";
import { type DecimalText, dec } from "../../domain/money/decimal.ts";
import { formatShare } from "../../domain/money/format.ts";
import { DEFAULT_CAPS, planShare, type Rules } from "../../domain/settings/rules.ts";
import { heldByPlan } from "../../domain/strategy/plan.ts";
import { type Strategy, symbolsNeeded } from "../../domain/strategy/strategy.ts";
import { joined, phrase, type Text } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";
import { rateSeries } from "../market/asset-prices.ts";
import { planStrategy } from "../plans/kept-plan.ts";
import { minOrderOf } from "../plans/standing.ts";
import { loadStrategies } from "../runs/load-strategies.ts";
import { PLAN_CASH_BUFFER } from "../setup/init.ts";
import { loadRules } from "../setup/load-rules.ts";
import { loadWatchlist } from "../setup/watch.ts";
import type { BacktestRequest } from "./request.ts";

const USUAL_BENCHMARK = "SPY";

/** Prices and a clock, with the desk that they belong to if there is one. */
export interface MarketAccess extends Pick<Desk, "prices" | "clock"> {
  desk: Desk | null;
}

/** What the desk's runs trade. A plan takes the place of the target assets. */
export async function strategiesOfDesk(desk: Desk | null): Promise<Strategy[]> {
  if (!desk) throw badInput("USAGE", phrase("backtest.noDesk"));
  const { plan, targets, caps, problem } = await loadRules(desk);
  if (!caps) throw badInput("RULES_INVALID", problem ?? phrase("rule.noCaps"));
  const trading = (await loadStrategies(desk)).filter(({ size }) => size && (size !== "target" || targets.length > 0));
  const strategies = plan ? [await planStrategy(desk, plan.strategy), ...trading] : trading;
  if (strategies.length === 0) throw badInput("USAGE", phrase("backtest.emptyDesk"));
  return strategies;
}

/** With no desk, those of the desk that `init` would make for it. */
async function rulesOf(
  desk: Desk | null,
  hasPlan: boolean,
  isCapped: boolean,
): Promise<Pick<Rules, "caps" | "targets" | "plan" | "minOrder">> {
  if (!desk)
    return {
      caps: isCapped ? { ...DEFAULT_CAPS, ...(hasPlan && { cashBuffer: PLAN_CASH_BUFFER }) } : null,
      targets: [],
    };
  const rules = await loadRules(desk);
  if (isCapped && !rules.caps)
    throw badInput("RULES_INVALID", joined("lines", [rules.problem, phrase("backtest.mendRules")]));
  return { ...rules, caps: isCapped ? rules.caps : null, minOrder: await minOrderOf(desk, rules) };
}

interface Cast {
  strategies: Strategy[];
  share: DecimalText;
  /** The plan's symbols, and those that the other strategies choose among. */
  planned: string[];
  chosen: string[];
  notes: Text[];
}

/** Who trades what, and with how much. */
async function castOf(
  desk: Desk | null,
  { symbols, share: asked }: BacktestRequest,
  given: Strategy[],
  rules: Pick<Rules, "caps" | "targets" | "plan">,
  isWholeDesk: boolean,
): Promise<Cast> {
  const [plan, ideas] = [planIn(given), given.filter(({ plan }) => !plan)];
  const plans = given.flatMap(({ name, plan }) => (plan ? name : []));
  if (plans.length > 1) throw badInput("BAD_INPUT", phrase("backtest.twoPlans", { plans }));
  if (asked && !plan) throw badInput("BAD_INPUT", phrase("backtest.shareNeedsPlan"));
  if (plan && ideas.some(({ size }) => size === "target")) throw badInput("BAD_INPUT", phrase("rules.planAndTargets"));
  const share = asked ?? planShare(rules.caps || isWholeDesk ? rules : { caps: null });
  const planned = plan ? heldByPlan(plan.plan) : [];
  const named = [...new Set(symbols)].filter((symbol) => !planned.includes(symbol));
  const alone = { strategies: plan ? [plan] : [], share, planned, chosen: [] };
  if (plan && ideas.length === 0) {
    if (named.length > 0) throw badInput("BAD_INPUT", phrase("backtest.planHasSymbols", { strategy: plan.name }));
    return { ...alone, notes: [] };
  }
  if (
    plan &&
    dec(share)
      .plus(rules.caps?.cashBuffer ?? 0)
      .greaterThanOrEqualTo(1)
  ) {
    const noRoom = phrase("backtest.noRoom", { share: formatShare(share) });
    if (!isWholeDesk) throw badInput("BAD_INPUT", noRoom);
    return { ...alone, notes: [noRoom] };
  }
  const wanted = (isTarget: boolean): boolean => ideas.some(({ size }) => (size === "target") === isTarget);
  const listed = [
    ...(desk && wanted(false) ? (await loadWatchlist(desk)).watchlist : []),
    ...(wanted(true) ? rules.targets.map(({ symbol }) => symbol) : []),
  ];
  const all = [...new Set(symbols.length > 0 ? symbols : listed)];
  const [chosen, owned] = [
    all.filter((symbol) => !planned.includes(symbol)),
    all.filter((symbol) => planned.includes(symbol)),
  ];
  if (chosen.length === 0 && !(plan && isWholeDesk)) throw badInput("BAD_INPUT", phrase("backtest.noSymbols"));
  const notes = plan && owned.length > 0 ? [phrase("backtest.owned", { symbols: owned, strategy: plan.name })] : [];
  return chosen.length > 0 ? { strategies: given, share, planned, chosen, notes } : { ...alone, notes };
}

/** That of the symbols which strategies choose among, or else the plan's own if it has only one. */
function currencyOf(chosen: PriceHistory[], planned: PriceHistory[], base: Currency, isListed: boolean): Currency {
  const [first = base, other] = new Set((chosen.length > 0 ? chosen : planned).map(({ currency }) => currency));
  if (!other) return first;
  return chosen.length === 0 || (isListed && chosen.some(({ currency }) => currency === base)) ? base : first;
}

/** Reads the rules and prices that a backtest needs. A symbol that came from the watchlist may lack them, and is named. */
export async function studyOf(
  { prices, clock, desk }: MarketAccess,
  request: BacktestRequest,
  given: Strategy[],
  isWholeDesk: boolean,
): Promise<Study> {
  const { from, to, cash, slippageBps, commission, deposit, withdraw, symbols } = request;
  if (from && to && from > to) throw badInput("BAD_INPUT", phrase("backtest.backwards", { from, to }));
  if (cash === "0" && !deposit) throw badInput("BAD_INPUT", phrase("backtest.noCash"));
  const plan = planIn(given);
  const yardstick = request.benchmark ?? (plan && (desk?.settings.benchmark ?? USUAL_BENCHMARK));
  const benchmark = yardstick
    ? { blend: readBlend(yardstick), isAskedFor: request.benchmark !== undefined }
    : undefined;
  const rules = await rulesOf(desk, plan !== undefined, request.caps);
  const { strategies, share, planned, chosen, notes } = await castOf(desk, request, given, rules, isWholeDesk);

  const [at, isListed] = [clock.now(), symbols.length === 0];
  const indexes = benchmark?.blend.map(({ symbol }) => symbol) ?? [];
  const needed = new Set([
    ...planned,
    ...(isListed ? [] : chosen),
    ...strategies.flatMap(symbolsNeeded),
    ...(benchmark?.isAskedFor ? indexes : []),
  ]);
  const wanted = new Set([...needed, ...chosen, ...indexes, ...(strategies.some(readsStance) ? MARKET_SYMBOLS : [])]);
  const read = await Promise.all(
    [...wanted].map((symbol) =>
      prices.history(symbol, at).catch((error: unknown) => {
        if (needed.has(symbol) || !(error instanceof DeskError)) throw error;
        return [];
      }),
    ),
  ).then((found) => found.flat());
  const among = (some: string[]): PriceHistory[] => read.filter(({ symbol }) => some.includes(symbol));
  const currency = currencyOf(among(chosen), among(planned), desk?.settings.currency ?? "USD", isListed);
  const histories = [
    ...among(planned),
    ...among(chosen).filter((history) => !isListed || history.currency === currency),
  ];
  const unread = chosen.filter((symbol) => !histories.some((history) => history.symbol === symbol));
  if (unread.length > 0) notes.push(phrase("backtest.unread", { symbols: unread, currency }));
  if (histories.length === 0) throw badInput("UNKNOWN_SYMBOL", joined("sentences", notes));

  const rates: NonNullable<Study["rates"]> = {};
  for (const unit of new Set(among([...planned, ...indexes]).map((history) => history.currency))) {
    const series = await rateSeries(prices, unit, currency, at);
    if (series) rates[unit] = series;
  }
  return {
    strategies,
    histories,
    references: read.filter((history) => !histories.includes(history)),
    currency,
    rates,
    steps: Object.fromEntries(planned.map((symbol) => [symbol, desk?.settings.assets[symbol]?.step])),
    benchmark,
    isListed,
    notes,
    from,
    to,
    cash,
    slippageBps,
    commission,
    deposit,
    withdraw,
    caps: rules.caps,
    targets: rules.targets,
    share,
    minOrder: currency === desk?.settings.currency ? rules.minOrder : undefined,
  };
}
