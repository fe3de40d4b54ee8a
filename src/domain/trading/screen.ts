import type { Candidate, Exit } from "../committee/inputs.ts";
import type { Bars } from "../market/bars.ts";
import { dec } from "../money/decimal.ts";
import { formatPrice } from "../money/format.ts";
import { total } from "../money/unknown.ts";
import type { Mandate } from "../orders/mandate.ts";
import type { Account } from "../rulebook/account.ts";
import type { Target } from "../settings/rules.ts";
import { firedExit, nextRung, setupOf, unmetEntry } from "../strategy/setup.ts";
import { wantedBuy } from "../strategy/sizing.ts";
import type { Strategy } from "../strategy/strategy.ts";
import type { Day } from "../time.ts";

/** One symbol, and the desk's stake in it. */
export interface Subject {
  symbol: string;
  account: Account;
  targets: Target[];
  strategies: Strategy[];
  mandate: Mandate | null;
}

export type Screened = Pick<Candidate, "openings" | "lacking">;

export const barred = (why: string): Screened => ({ openings: [], lacking: [why] });

function hasReached({ symbol, account: { equity, holdings, working } }: Subject, { weight }: Target): boolean {
  const owned = [...holdings, ...working.filter(({ side }) => side === "buy")].filter((part) => part.symbol === symbol);
  const heldValue = total(owned.map(({ value }) => value));
  if (equity === null || heldValue === null || owned.length === 0) return false;
  const context = { entry: 1, equity, cash: 0, target: { weight, maxOrder: null, heldValue } };
  return wantedBuy({ size: "target", stop: null, rungs: null }, context).quantity === "0";
}

function laterRung({ strategies, mandate }: Subject, bars: Bars): Screened {
  const strategy = strategies.find(({ name }) => name === mandate?.strategy);
  const next = strategy && mandate?.ladder && nextRung(strategy, bars, mandate.ladder, mandate.rungsTaken);
  if (!strategy || !mandate?.ladder || !next)
    return barred("It is already held, and only a ladder or a target asset is added to.");
  if (!next.due) return barred(`${strategy.name}: ${next.why}`);
  const setup = { ...setupOf(strategy, bars), holds: true, why: next.why };
  return {
    openings: [{ setup, reasoning: strategy.body, next: { ladder: mandate.ladder, rung: next.index } }],
    lacking: [],
  };
}

/** Which strategies' price conditions hold. A target asset takes only those that buy toward a target. */
export function screen(subject: Subject, bars: Bars): Screened {
  const { symbol, account, targets, strategies } = subject;
  const target = targets.find((asset) => asset.symbol === symbol);
  const isTarget = target !== undefined;
  if (target && hasReached(subject, target)) return barred("It has reached its target weight.");
  if (!isTarget && account.working.some((order) => order.symbol === symbol && order.side === "buy"))
    return barred("A buy of it is already working.");
  if (!isTarget && account.holdings.some((holding) => holding.symbol === symbol)) return laterRung(subject, bars);
  const screened: Screened = { openings: [], lacking: [] };
  for (const strategy of strategies.filter(({ size }) => (size === "target") === isTarget)) {
    const unmet = unmetEntry(strategy, bars);
    const setup = unmet ? null : setupOf(strategy, bars);
    if (setup?.holds) screened.openings.push({ setup, reasoning: strategy.body, next: null });
    else screened.lacking.push(`${strategy.name}: ${unmet ?? setup?.why}`);
  }
  return screened;
}

/** A stop is checked here too, since on a manual desk nothing else fires it. `price` is the holding's own. */
export function exitOf(
  { symbol, strategies, mandate }: Subject,
  bars: Bars | null,
  price: string | null,
  openedOn: Day,
): Exit | null {
  if (!mandate) return null;
  if (mandate.stop !== null && price !== null && dec(price).lessThanOrEqualTo(mandate.stop)) {
    return {
      symbol,
      strategy: mandate.strategy,
      why: `The price of ${formatPrice(price)} is at or under its stop of ${formatPrice(mandate.stop)}.`,
    };
  }
  const strategy = strategies.find(({ name }) => name === mandate.strategy);
  const fired = strategy && bars && firedExit(strategy, bars, openedOn);
  return fired ? { symbol, strategy: mandate.strategy, why: fired.why } : null;
}
