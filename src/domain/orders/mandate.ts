import { type Position, splitFactorAfter } from "../ledger/lots.ts";
import { ceilTo, Decimal, type DecimalText, dec, tickOf } from "../money/decimal.ts";
import type { Trail } from "../strategy/stops.ts";
import type { Instant } from "../time.ts";

/** Planned buying into a fall. All of it is fixed by the first ticket, and every rung has the same stop. */
export interface Ladder {
  rungs: { price: DecimalText; quantity: DecimalText }[];
  stop: DecimalText;
}

/** Where a holding is to be left, and the ladder that it is on. */
export interface Mandate {
  /** The ladder's. */
  strategy: string | null;
  /** Null when the holding needs none. */
  stop: DecimalText | null;
  trail?: Trail;
  /** Where the trail has since lifted the stop, in the shares of that day. */
  raised?: { stop: DecimalText; at: Instant };
  ladder: Ladder | null;
  rungsTaken: number;
  /** The ticket whose approval covers the stop. */
  ticketId: string | null;
  seq: number;
  at: Instant;
  /** The mandate of a buy that has filled since without replacing this one. It takes over if the holding had ended by then. */
  standby?: Mandate;
}

const isSince = (mandate: Mandate, at: Instant, seq: number): boolean =>
  mandate.at > at || (mandate.at === at && mandate.seq >= seq);

/** Those of a holding's own time. One left from an earlier holding of the same symbol does not count. */
const mandatesOf = (
  mandates: Record<string, Mandate>,
  { symbol, openedAt, openedSeq }: Position["reshapes"][number]["of"],
): Mandate[] =>
  [mandates[symbol], mandates[symbol]?.standby].flatMap((mandate) =>
    mandate && isSince(mandate, openedAt, openedSeq) ? mandate : [],
  );

/** A holding's mandate as it was written. A stop ends with a spin-off, since nobody approved a level for what is left. */
export function writtenMandateOf(mandates: Record<string, Mandate>, position: Position): Mandate | null {
  const last = position.reshapes.at(-1);
  const holds = (mandate: Mandate): boolean => !last || mandate.stop === null || isSince(mandate, last.at, last.seq);
  return mandatesOf(mandates, position).find(holds) ?? null;
}

/** It had a stop until a spin-off, merger or change of ticker, and the owner has not said what it is to have now. */
export const hasLostStop = (mandates: Record<string, Mandate>, position: Position): boolean =>
  !writtenMandateOf(mandates, position) && position.reshapes.some(({ of }) => mandatesOf(mandates, of)[0]?.stop);

/** A holding's mandate in today's shares. */
export function mandateOf(mandates: Record<string, Mandate>, position: Position): Mandate | null {
  const mandate = writtenMandateOf(mandates, position);
  if (!mandate) return null;
  const { raised, at } = mandate;
  const factor = splitFactorAfter(position, at);
  if (factor.equals(1) && !raised) return mandate;
  const price = (before: DecimalText, by = factor): DecimalText => {
    const after = dec(before).dividedBy(by);
    return ceilTo(after, tickOf(after)).toString();
  };
  const ladder = mandate.ladder && {
    stop: price(mandate.ladder.stop),
    rungs: mandate.ladder.rungs.map((rung) => ({
      price: price(rung.price),
      quantity: factor.times(rung.quantity).floor().toString(),
    })),
  };
  const lifted = raised ? price(raised.stop, splitFactorAfter(position, raised.at)) : 0;
  return { ...mandate, stop: mandate.stop && Decimal.max(price(mandate.stop), lifted).toString(), ladder };
}
