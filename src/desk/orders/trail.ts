import type { DeskState } from "../../domain/desk-state.ts";
import type { Draft } from "../../domain/entry.ts";
import { causeOf } from "../../domain/errors.ts";
import type { Position } from "../../domain/ledger/lots.ts";
import { isStale } from "../../domain/market/calendar.ts";
import type { DecimalText } from "../../domain/money/decimal.ts";
import { dec, sum } from "../../domain/money/decimal.ts";
import { formatPrice } from "../../domain/money/format.ts";
import type { Mandate } from "../../domain/orders/mandate.ts";
import { mandateFor } from "../../domain/orders/order-book.ts";
import type { Trail } from "../../domain/strategy/stops.ts";
import { symbolsInTrail, trailedStops } from "../../domain/strategy/trailing.ts";
import { phrase } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";

/** Each level that a holding's trail has stood at, lowest first, in today's shares. It throws where prices are missing. */
async function levelsOf(
  { prices, clock }: Desk,
  position: Position,
  mandate: Mandate,
  trail: Trail,
): Promise<DecimalText[]> {
  const now = clock.now();
  const [history, others] = await Promise.all([
    prices.history(position.symbol, now),
    Promise.all(symbolsInTrail(trail).map((symbol) => prices.history(symbol, now))),
  ]);
  const paid = sum(position.lots.map(({ cost }) => cost))
    .dividedBy(position.quantity)
    .toString();
  const stake = position.stakes[mandate.strategy ?? ""];
  // A trail that was put on later starts then: an older high may be far above the price.
  const bought = mandate.rungsTaken > 0 && stake ? stake : { price: stake?.price ?? paid, since: mandate.at };
  return trailedStops(trail, bought, history, now, others).map(({ level }) => level);
}

function trailing(state: DeskState, symbol: string): { position: Position; mandate: Mandate; trail: Trail } | null {
  const [position, mandate] = [state.books.positions[symbol], mandateFor(state, symbol)];
  return position && mandate?.stop && mandate.trail ? { position, mandate, trail: mandate.trail } : null;
}

/** A vendor may revise a bar after a raise that rested on it. */
const REVISION = 1.01;

/** Whether a trail could have raised a stop this far. With no prices the stop is still sent, since the holding needs one. */
export async function isWithinTrail(desk: Desk, state: DeskState, symbol: string, stop: DecimalText): Promise<boolean> {
  const held = trailing(state, symbol);
  if (!held) return false;
  const levels = await levelsOf(desk, held.position, held.mandate, held.trail).catch(() => null);
  return levels === null || Number(stop) <= REVISION * Number(levels.at(-1) ?? 0);
}

async function raiseOf(desk: Desk, state: DeskState, symbol: string): Promise<Draft[]> {
  const held = trailing(state, symbol);
  if (!held) return [];
  const { position, mandate, trail } = held;
  const { ticketId, strategy } = mandate;
  const higher = (await levelsOf(desk, position, mandate, trail)).filter((level) =>
    dec(level).greaterThan(mandate.stop ?? 0),
  );
  if (higher.length === 0 || !ticketId) return [];
  const { price, day, calendar } = await desk.prices.quote(symbol, desk.clock.now());
  if (isStale(day, calendar, desk.clock.now())) return [];
  // A stop at or above the price would sell at once, or be refused after the old one had been cancelled.
  const stop = higher.findLast((level) => dec(level).lessThan(price));
  if (stop !== higher.at(-1))
    desk.notify(
      phrase(strategy ? "trail.passedRun" : "trail.passed", {
        symbol,
        price: formatPrice(price),
        level: formatPrice(higher.at(-1) ?? null),
      }),
    );
  return stop ? [{ type: "stop-raised", symbol, stop, ticketId }] : [];
}

/** Journals the raises that the trails call for. The order loop then moves each stop, or the owner does. */
export async function raiseTrails(desk: Desk, disputed: string[] = []): Promise<void> {
  const state = await desk.journal.read();
  for (const symbol of Object.keys(state.books.positions).filter((held) => !disputed.includes(held))) {
    const raises = await raiseOf(desk, state, symbol).catch((error: unknown) => {
      desk.notify(phrase("trail.unread", { symbol, cause: causeOf(error) }));
      return [];
    });
    if (raises.length === 0) continue;
    const before = mandateFor(state, symbol);
    const { entries } = await desk.journal.transact((current) => {
      const now = mandateFor(current, symbol);
      return now?.stop === before?.stop && now?.seq === before?.seq ? raises : [];
    });
    for (const entry of entries)
      if (entry.type === "stop-raised" && !desk.broker)
        desk.notify(phrase("trail.yoursToRaise", { symbol, stop: formatPrice(entry.stop) }));
  }
}
