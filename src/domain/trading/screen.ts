import type { Position } from "../ledger/lots.ts";
import type { Bars, PriceHistory } from "../market/bars.ts";
import { countThrough, valueAt } from "../market/bars.ts";
import { marketDay } from "../market/calendar.ts";
import type { DecimalText } from "../money/decimal.ts";
import { Decimal, dec } from "../money/decimal.ts";
import { formatPrice } from "../money/format.ts";
import type { Maybe } from "../money/unknown.ts";
import { shareOf } from "../money/unknown.ts";
import type { Mandate } from "../orders/mandate.ts";
import type { Account } from "../rulebook/account.ts";
import { beingBought, beingSold, exposureTo, sellable } from "../rulebook/account.ts";
import type { Target } from "../settings/rules.ts";
import type { Evaluator } from "../strategy/evaluate.ts";
import { evaluatorOf } from "../strategy/evaluate.ts";
import type { Tenure } from "../strategy/position.ts";
import { NOT_HELD } from "../strategy/position.ts";
import type { Setup } from "../strategy/setup.ts";
import { firstWhere, obstacle, unmet } from "../strategy/setup.ts";
import type { Signals } from "../strategy/signals.ts";
import { entersAt, signalsOf } from "../strategy/signals.ts";
import { TARGET_REACHED } from "../strategy/sizing.ts";
import type { Strategy } from "../strategy/strategy.ts";
import { ratcheted, tenureSince } from "../strategy/trailing.ts";
import type { Instant } from "../time.ts";
import { dayNumber, dayOf } from "../time.ts";
import type { Text } from "../words/phrase.ts";
import { joined, phrase, sentences } from "../words/phrase.ts";
import type { BuyIntent, NextRung, SaleIntent } from "./intent.ts";
import { isSale } from "./intent.ts";
import { rank } from "./rank.ts";
import type { Claimed, Held, Reading, Subject } from "./select.ts";
import { select, targetOwner } from "./select.ts";
import { venueOf } from "./venue.ts";

/** A buy that a strategy offers the committee. */
export interface Prospect {
  setup: Setup;
  reasoning: string;
  next: NextRung | null;
}

/** A sale that a strategy's exit or a stop calls for. */
export interface Exit {
  symbol: string;
  strategy: string | null;
  why: Text;
  quantity: DecimalText;
}

/** What `select` makes of one symbol on a desk, with the reasons in words. */
export interface Screened {
  openings: Prospect[];
  exits: Exit[];
  /** Why each other strategy does not hold. */
  lacking: Text[];
}

/** One symbol, and the desk's part in it. */
export interface Watched {
  symbol: string;
  account: Account;
  targets: Target[];
  strategies: Strategy[];
  position: Position | null;
  mandate: Mandate | null;
  /** When the owner last said no to selling it. What held before then is not raised again. */
  declined: Instant | null;
}

export const barred = (why: Text): Screened => ({ openings: [], exits: [], lacking: [why] });

const labelledBy = (strategy: string, text: Text): Text => phrase("common.labelled", { label: strategy, text });

const firstBarAfter = (bars: Bars, at: Instant | null): number =>
  at ? countThrough(bars, dayNumber(marketDay(at))) : 0;

/** The first bar from `from` whose low met the level that a trail had reached at the close before. */
function trailCrossing(
  { trail }: Signals,
  tenure: Tenure,
  { low }: Bars,
  from: number,
): { bar: number; level: number } | null {
  const levels = trail ? ratcheted(trail, tenure, low.length - 2) : [];
  for (const [held, level] of levels.entries()) {
    const bar = tenure.firstBar + held + 1;
    if (bar >= from && valueAt(low, bar) <= level) return { bar, level };
  }
  return null;
}

function heldOf(
  { symbol, account, position, mandate, declined }: Watched,
  history: PriceHistory,
  readings: Reading[],
): Held | null {
  if (!position) return null;
  const stakes = Object.entries(position.stakes).map(([strategy, stake]): Claimed => {
    const tenure = tenureSince(history, stake);
    const unanswered = Math.max(tenure.firstBar, firstBarAfter(history.bars, declined));
    const signals = readings.find((reading) => reading.strategy.name === strategy)?.signals;
    const crossed = (signals && trailCrossing(signals, tenure, history.bars, unanswered)?.bar) ?? null;
    // A sale that is already working may be this strategy's own.
    const quantity = Decimal.max(0, dec(stake.quantity).minus(beingSold(account, symbol))).toString();
    return { strategy, quantity, tenure, unanswered, crossed };
  });
  const ladder =
    mandate?.ladder && mandate.strategy
      ? { strategy: mandate.strategy, ladder: mandate.ladder, rung: mandate.rungsTaken }
      : null;
  return {
    sellable: sellable(account, symbol).toString(),
    stakes,
    ladder: ladder?.ladder.rungs[ladder.rung] ? ladder : null,
  };
}

function targetOf({ symbol, account, targets }: Watched): Subject["target"] {
  const target = targets.find((asset) => asset.symbol === symbol);
  if (!target) return null;
  const weight = shareOf(exposureTo(account, symbol), account.equity);
  return weight && weight >= Number(target.weight) * TARGET_REACHED ? "reached" : "wanting";
}

function rungInWords({ ladder: { rungs }, rung }: NextRung, close: number): Text {
  const price = formatPrice(rungs[rung]?.price ?? null);
  return phrase("screen.rung", { rung: rung + 1, rungs: rungs.length, price, close: formatPrice(close) });
}

function prospectOf(
  { enter, requires, params, body }: Strategy,
  { strategy, rule, next }: BuyIntent,
  close: number,
): Prospect {
  const conditions = joined(
    "clauses",
    enter.map(({ words, text }) => words ?? text),
  );
  const why = next
    ? rungInWords(next, close)
    : conditions
      ? phrase("screen.has", { conditions })
      : phrase("screen.towardTarget");
  return { setup: { ...rule, strategy, why, requires, params }, reasoning: body, next };
}

function exitOf(
  { strategy, signals }: Reading,
  sale: SaleIntent,
  subject: Subject,
  bars: Bars,
  evaluator: Evaluator,
): Exit {
  const { symbol, quantity, reason, bar } = sale;
  const tenure = subject.held?.stakes.find((stake) => stake.strategy === strategy.name)?.tenure ?? NOT_HELD;
  const about = { strategy: strategy.name, day: dayOf(valueAt(bars.days, bar)) };
  function why(): Text {
    if (reason === "time")
      return phrase("exit.time", {
        strategy: strategy.name,
        held: bar - tenure.firstBar + 1,
        allowed: signals.maxDays,
      });
    if (reason === "trail") {
      const stop = formatPrice(trailCrossing(signals, tenure, bars, bar)?.level ?? null);
      return phrase("exit.trailCrossed", { ...about, price: formatPrice(valueAt(bars.low, bar)), stop });
    }
    const condition = firstWhere(true, strategy.exit, evaluator, strategy.params, bar, tenure);
    return bar === subject.bar
      ? phrase("exit.holds", { strategy: strategy.name, condition })
      : phrase("exit.held", { ...about, condition });
  }
  return { symbol, strategy: strategy.name, why: why(), quantity };
}

function whyNoRung(strategy: Strategy, next: NextRung, close: number, evaluator: Evaluator): Text {
  if (close > Number(next.ladder.rungs[next.rung]?.price)) return rungInWords(next, close);
  if (close <= Number(next.ladder.stop)) return phrase("screen.killStop", { stop: formatPrice(next.ladder.stop) });
  if (!strategy.ladder) return phrase("screen.noLadder", { strategy: strategy.name });
  return sentences(rungInWords(next, close), obstacle(strategy, strategy.ladder.when, evaluator));
}

function whyNot(
  { held, target, isBeingBought, close, bar, readings }: Subject,
  strategies: Strategy[],
  evaluator: Evaluator,
): Text[] {
  if (target === "reached") return [phrase("screen.reached")];
  if (!target && isBeingBought) return [phrase("screen.working")];
  if (!target && held) {
    const strategy = strategies.find(({ name }) => name === held.ladder?.strategy);
    return [
      strategy && held.ladder
        ? labelledBy(strategy.name, whyNoRung(strategy, held.ladder, close, evaluator))
        : phrase("screen.held"),
    ];
  }
  return strategies
    .filter(({ size }) => (size === "target") === (target !== null))
    .filter((strategy) => !readings.some((reading) => reading.strategy === strategy && entersAt(reading.signals, bar)))
    .map((strategy) => labelledBy(strategy.name, obstacle(strategy, strategy.enter, evaluator)));
}

/** `others` are the histories that the strategies name with `of`. */
export function screen(watched: Watched, history: PriceHistory, others: PriceHistory[] = []): Screened {
  const { symbol, account, position } = watched;
  const strategies = watched.strategies.filter(({ plan }) => !plan);
  const { bars } = history;
  const evaluator = evaluatorOf(history, others);
  const bar = evaluator.length - 1;
  const [close, target] = [valueAt(bars.close, bar), targetOf(watched)];
  // Most symbols fail an early condition, and are spared the rest.
  const readings = strategies
    .filter(
      ({ name, size, enter, params }) =>
        position?.stakes[name] || (target ? size === "target" : !position && !unmet(enter, evaluator, params)),
    )
    .map((strategy) => ({ strategy, signals: signalsOf(strategy, evaluator) }));
  const subject = {
    symbol,
    bar,
    close,
    readings,
    target,
    held: heldOf(watched, history, readings),
    isBeingBought: !beingBought(account, symbol).isZero(),
  };
  const screened: Screened = { openings: [], exits: [], lacking: whyNot(subject, strategies, evaluator) };
  for (const intent of rank(select(subject))) {
    const reading = readings.find(({ strategy }) => strategy.name === intent.strategy);
    if (!reading) continue;
    if (isSale(intent)) screened.exits.push(exitOf(reading, intent, subject, bars, evaluator));
    else screened.openings.push(prospectOf(reading.strategy, intent, close));
  }
  return screened.openings[0]?.next ? { ...screened, lacking: [] } : screened;
}

/** On hand-kept books nothing else fires a stop, so the days since it was set count too. `price` is the holding's own. */
export function stoppedOut(
  { symbol, account, mandate, declined }: Watched,
  bars: Bars | null,
  price: Maybe,
): Exit | null {
  const quantity = sellable(account, symbol).toString();
  if (!mandate?.stop || quantity === "0") return null;
  const [exit, stop] = [{ symbol, strategy: null, quantity }, formatPrice(mandate.stop)];
  if (price !== null && dec(price).lessThanOrEqualTo(mandate.stop))
    return { ...exit, why: phrase("exit.stop", { price: formatPrice(price), stop }) };
  if (!bars || venueOf(account.broker).books !== "owner") return null;
  const from = Math.max(firstBarAfter(bars, mandate.at), firstBarAfter(bars, declined));
  const crossed = bars.low.findIndex((low, bar) => bar >= from && low <= Number(mandate.stop));
  if (crossed < 0) return null;
  const day = dayOf(valueAt(bars.days, crossed));
  return { ...exit, why: phrase("exit.stopCrossed", { day, price: formatPrice(valueAt(bars.low, crossed)), stop }) };
}

/** A symbol belongs to one strategy. */
export function clashesAmong(strategies: Strategy[], targets: Target[]): Text[] {
  const names = strategies.filter(({ size }) => size === "target").map(({ name }) => name);
  return names.length > 1 && targets.length > 0
    ? [phrase("screen.clash", { strategies: names, owner: targetOwner(strategies)?.name ?? null })]
    : [];
}
