import type { DecimalText } from "../money/decimal.ts";
import { Decimal, dec, sum } from "../money/decimal.ts";
import type { Tenure } from "../strategy/position.ts";
import type { Signals } from "../strategy/signals.ts";
import { addsAt, entersAt, exitAt, stopRuleAt } from "../strategy/signals.ts";
import type { BuyRule } from "../strategy/sizing.ts";
import { trailOf } from "../strategy/stops.ts";
import type { Strategy } from "../strategy/strategy.ts";
import type { BuyIntent, Intent, NextRung, SaleIntent } from "./intent.ts";

/** What one strategy says of one symbol, at every bar. */
export interface Reading {
  strategy: Strategy;
  signals: Signals;
}

/** A strategy's own shares of a holding. */
export interface Claimed {
  strategy: string;
  quantity: DecimalText;
  tenure: Tenure;
  /** The first bar whose exit has yet to be answered. */
  unanswered: number;
  /** The first such bar to fall through its trail, which no resting stop had been raised to. */
  crossed: number | null;
}

export interface Held {
  /** Less what is already being sold. */
  sellable: DecimalText;
  stakes: Claimed[];
  ladder: (NextRung & { strategy: string }) | null;
}

/** One symbol at one close, as the desk and the backtester both see it. */
export interface Subject {
  symbol: string;
  bar: number;
  close: number;
  readings: Reading[];
  held: Held | null;
  isBeingBought: boolean;
  /** Null unless it is a target asset. */
  target: "wanting" | "reached" | null;
}

const NOTHING: Intent[] = [];

/** An exit that held since the last look still counts. */
function dueToLeave(
  signals: Signals,
  { tenure, unanswered, crossed }: Claimed,
  bar: number,
): Pick<SaleIntent, "reason" | "bar"> | null {
  if (crossed !== null) return { reason: "trail", bar: crossed };
  let due: ReturnType<typeof dueToLeave> = null;
  for (let at = Math.min(unanswered, bar); at <= bar; at++) {
    const reason = exitAt(signals, at, tenure);
    if (reason) due = { reason, bar: at };
  }
  return due;
}

/** A strategy sells only what it bought. */
function sales({ symbol, bar, readings }: Subject, { sellable, stakes }: Held): SaleIntent[] {
  const intents: SaleIntent[] = [];
  for (const stake of stakes) {
    const { strategy } = stake;
    const signals = readings.find((reading) => reading.strategy.name === strategy)?.signals;
    const due = signals && dueToLeave(signals, stake, bar);
    if (!due) continue;
    const left = dec(sellable).minus(sum(intents.map((intent) => intent.quantity)));
    const shares = Decimal.min(stake.quantity, left);
    if (shares.greaterThan(0))
      intents.push({
        do: shares.equals(left) ? "exit" : "reduce",
        symbol,
        strategy,
        quantity: shares.toString(),
        ...due,
      });
  }
  return intents;
}

function buyIntents(
  { symbol, bar, held }: Subject,
  { strategy, signals }: Reading,
  reason: BuyIntent["reason"],
  next: NextRung | null = null,
): Intent[] {
  const { name, size, ladder } = strategy;
  // A plan trades in baskets.
  if (!size) return NOTHING;
  const rule: BuyRule = { size, stop: stopRuleAt(strategy, signals, bar), rungs: ladder?.rungs ?? null };
  const trail = trailOf(strategy);
  if (trail) rule.trail = trail;
  return [{ do: held ? "add" : "enter", symbol, strategy: name, reason, rule, next }];
}

const conditionsIn = ({ enter, exit }: Strategy): number => enter.length + exit.length;

/** Of several strategies for the target assets, the one with the most to say owns them. */
export const targetOwner = (strategies: Strategy[]): Strategy | undefined =>
  strategies.filter(({ size }) => size === "target").toSorted((a, b) => conditionsIn(b) - conditionsIn(a))[0];

/** None of the strategies for the target assets may buy where another says no. */
function towardTarget(subject: Subject): Intent[] {
  const readings = subject.readings.filter(({ strategy }) => strategy.size === "target");
  if (!readings.every(({ signals }) => entersAt(signals, subject.bar))) return NOTHING;
  const owner = targetOwner(readings.map(({ strategy }) => strategy));
  return readings.flatMap((reading) => (reading.strategy === owner ? buyIntents(subject, reading, "target") : []));
}

/** A rung is due at a close that is at or under its level, above the kill-stop, and steady. */
function laterRung(subject: Subject, { strategy, ladder, rung }: NonNullable<Held["ladder"]>): Intent[] {
  const { bar, close, readings } = subject;
  const reading = readings.find((each) => each.strategy.name === strategy);
  const isReached = close <= Number(ladder.rungs[rung]?.price) && close > Number(ladder.stop);
  return reading && isReached && addsAt(reading.signals, bar)
    ? buyIntents(subject, reading, "rung", { ladder, rung })
    : NOTHING;
}

/** What the strategies want of one symbol. Several entries are alternatives, of which one may be bought. */
export function select(subject: Subject): Intent[] {
  const { bar, readings, held, isBeingBought, target } = subject;
  const leaving = held ? sales(subject, held) : NOTHING;
  if (leaving.length > 0) return leaving;
  if (target) return target === "wanting" ? towardTarget(subject) : NOTHING;
  if (isBeingBought) return NOTHING;
  if (held) return held.ladder ? laterRung(subject, held.ladder) : NOTHING;
  let entries = NOTHING;
  for (const reading of readings)
    if (reading.strategy.size !== "target" && entersAt(reading.signals, bar))
      entries = [...entries, ...buyIntents(subject, reading, "entry")];
  return entries;
}
