import { badInput } from "../errors.ts";
import { type PriceHistory, valueAt } from "../market/bars.ts";
import { usualStep } from "../market/listing.ts";
import type { Currency } from "../money/currency.ts";
import { type DecimalText, dec } from "../money/decimal.ts";
import { formatShare } from "../money/format.ts";
import { MIN_ORDER_DOLLARS, planShare, type Target } from "../settings/rules.ts";
import { evaluatorsOf } from "../strategy/evaluate.ts";
import { leadingCalendar } from "../strategy/periods.ts";
import { heldByPlan } from "../strategy/plan.ts";
import { type Day, dayOf } from "../time.ts";
import { bySpelling } from "../trading/rank.ts";
import { phrase, type Text } from "../words/phrase.ts";
import { backdropOf, readsStance } from "./backdrop.ts";
import { type Blend, nameOfBlend } from "./benchmark.ts";
import { type Axis, combinationsOf } from "./grid.ts";
import { planIn } from "./keeper.ts";
import { boundsOf, fallsShort, type Market, marketOf, periodOf, type Rates, requireBars, spanOf } from "./market.ts";
import { planPeriod } from "./plan-period.ts";
import type { Part } from "./rivals.ts";
import { periodEnds, type Stage, stageOf, type Terms } from "./stage.ts";
import { type Mix, varied } from "./sweep.ts";

export interface Study
  extends Pick<Terms, "cash" | "slippageBps" | "commission" | "caps" | "targets">,
    Partial<Pick<Terms, "currency" | "share" | "minOrder" | "deposit" | "withdraw">> {
  /** At most one is a plan. */
  strategies: Mix;
  /** What may be traded: the plan's symbols, and those that the other strategies choose among. */
  histories: PriceHistory[];
  /** What is only read: by `of`, for the market's mood, or as the benchmark. */
  references?: PriceHistory[];
  /** To `currency`, for a plan's symbols and the benchmark's. */
  rates?: Record<Currency, Rates>;
  steps?: Record<string, DecimalText | undefined>;
  /** One that was not asked for is left out where its prices fall short. */
  benchmark?: { blend: Blend; isAskedFor: boolean };
  /** The symbols were not named one by one, so any may have no bars in the period. */
  isListed?: boolean;
  notes?: Text[];
  from?: Day;
  to?: Day;
  axes?: Axis[];
  /** With `axes`: how many walk-forward folds. */
  folds?: number;
  onProgress?(done: number, total: number): void;
}

/** Only a target strategy has targets. When it is alone, symbols that rules.md does not list share the account equally. */
function targetsOf({ strategies, histories, targets, caps }: Study): Target[] {
  const isTargeted = strategies.map(({ size }) => size === "target");
  if (!isTargeted.includes(true)) return [];
  const listed = targets.filter((target) => histories.some(({ symbol }) => symbol === target.symbol));
  if (listed.length === histories.length || isTargeted.includes(false)) return listed;
  const weight = dec(1)
    .minus(caps?.cashBuffer ?? 0)
    .dividedBy(histories.length)
    .toDecimalPlaces(6, 1)
    .toString();
  return histories.map(({ symbol }) => ({ symbol, weight })).sort((a, b) => bySpelling(a.symbol, b.symbol));
}

function termsOf(study: Study, planned: PriceHistory[]): Terms {
  const { strategies, histories, references = [], cash, slippageBps, commission, caps } = study;
  const share = study.share ?? planShare({ caps });
  const buffer = caps?.cashBuffer ?? 0;
  if (planned.length > 0 && (share === "0" || dec(share).plus(buffer).greaterThan(1))) {
    const tooLarge = phrase("rules.planTooLarge", { share: formatShare(share), buffer: formatShare(buffer) });
    throw badInput("BAD_INPUT", share === "0" ? phrase("rules.planHasNoShare") : tooLarge);
  }
  return {
    currency: study.currency ?? histories[0]?.currency ?? "USD",
    calendar: leadingCalendar((planned.length > 0 ? planned : histories).map(({ calendar }) => calendar)),
    cash,
    slippageBps,
    commission,
    caps,
    targets: targetsOf(study),
    share,
    minOrder: study.minOrder ?? MIN_ORDER_DOLLARS,
    deposit: study.deposit ?? null,
    withdraw: study.withdraw ?? null,
    backdrop: strategies.some(readsStance) ? backdropOf([...histories, ...references]) : null,
  };
}

/** A longer look back needs more history, so the variant that starts last has each parameter at an end of its range. */
const cornersOf = (axes: Axis[]): Axis[] =>
  axes.map(({ name, values }) => ({ name, values: [...new Set([Math.min(...values), Math.max(...values)])] }));

/** A study, made ready to run. */
export interface Setting {
  stage: Stage;
  /** The markets that must have bars in any period that is tested. */
  named: Market[];
  benchmark: { name: string; parts: Part[] } | null;
  notes: Text[];
}

function benchmarkOf({ benchmark }: Study, markets: Market[], days: Int32Array): Pick<Setting, "benchmark" | "notes"> {
  if (!benchmark) return { benchmark: null, notes: [] };
  const name = nameOfBlend(benchmark.blend);
  const parts = benchmark.blend.flatMap(({ symbol, weight }) => {
    const market = markets.find((each) => each.symbol === symbol);
    return market ? { market, weight } : [];
  });
  const short = parts.find(({ market }) => fallsShort(market, days))?.market;
  if (!short && parts.length === benchmark.blend.length) return { benchmark: { name, parts }, notes: [] };
  const why = short ? phrase("backtest.shortBenchmark", spanOf(short)) : phrase("backtest.noBenchmark", { name });
  if (benchmark.isAskedFor) throw badInput("TOO_FEW_BARS", why);
  return { benchmark: null, notes: [why] };
}

function daysOf(study: Study, markets: Market[], terms: Terms): { days: Int32Array; notes: Text[] } {
  const { strategies, references = [], axes = [] } = study;
  const whole = periodOf(markets, boundsOf(study.from, study.to));
  const plans = planIn(strategies) ? combinationsOf(cornersOf(axes)) : [];
  const variants = plans.flatMap((params) => planIn(varied(strategies, params)) ?? []);
  let days = planPeriod(variants, markets, references, whole);
  const [first, last] = [valueAt(days, 0), valueAt(days, days.length - 1)];
  const notes = [
    ...(first > valueAt(whole, 0) ? [phrase("backtest.startsLater", { day: dayOf(first) })] : []),
    ...(last < valueAt(whole, whole.length - 1) ? [phrase("backtest.endsSooner", { day: dayOf(last) })] : []),
  ];
  // An account that opens empty starts with its first deposit.
  if (terms.cash === "0" && terms.deposit)
    days = days.subarray(periodEnds(days, terms.deposit.every, terms.calendar).indexOf(1));
  if (days.length < 2) throw badInput("TOO_FEW_BARS", phrase("backtest.noDeposit"));
  return { days, notes };
}

export function settingOf(study: Study): Setting {
  const { strategies, references = [], rates = {}, steps = {} } = study;
  const plan = planIn(strategies);
  const owned = new Set(plan ? heldByPlan(plan.plan) : []);
  const histories = study.histories.toSorted((a, b) => bySpelling(a.symbol, b.symbol));
  const terms = termsOf(
    study,
    histories.filter(({ symbol }) => owned.has(symbol)),
  );
  // A stop's level is in its symbol's own currency.
  const foreign = histories.find(({ symbol, currency }) => !owned.has(symbol) && currency !== terms.currency);
  if (foreign)
    throw badInput(
      "MIXED_CURRENCIES",
      phrase("backtest.mixedCurrencies", { first: terms.currency, other: foreign.currency }),
    );
  const evaluatorOf = evaluatorsOf([...histories, ...references]);
  function priced(history: PriceHistory): Market {
    const { symbol, currency } = history;
    const toOurs = currency === terms.currency ? undefined : (rates[currency] ?? (() => Number.NaN));
    return marketOf(history, evaluatorOf(history), steps[symbol] ?? usualStep(symbol), toOurs);
  }
  const markets = histories.map(priced);
  const { days, notes } = daysOf(study, markets, terms);
  const named = study.isListed ? [] : markets.filter(({ symbol }) => !owned.has(symbol));
  requireBars(named, days);
  const indexes = references.filter(
    ({ symbol, currency }) =>
      study.benchmark?.blend.some((part) => part.symbol === symbol) && (currency === terms.currency || rates[currency]),
  );
  const { benchmark, notes: lacking } = benchmarkOf(study, [...markets, ...indexes.map(priced)], days);
  return {
    stage: stageOf(markets, days, terms),
    named,
    benchmark,
    notes: [...(study.notes ?? []), ...notes, ...lacking],
  };
}
