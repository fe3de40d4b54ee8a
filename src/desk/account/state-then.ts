import type { DeskState } from "../../domain/desk-state.ts";
import { advance, EMPTY_STATE } from "../../domain/desk-state.ts";
import type { Instant } from "../../domain/time.ts";
import type { Desk } from "../desk.ts";
import type { Line } from "../journal/chain.ts";

/** A paper desk that is looked at in its own past shows it, and does nothing. */
export const isInThePast = ({ clock }: Desk, { orders }: DeskState): boolean =>
  clock.pinned && clock.now() < orders.lastTradedAt;

/** Whether something that happened at `at` shows on the desk's date. */
export const showsYet = ({ clock }: Desk, at: Instant): boolean => !clock.pinned || at <= clock.now();

/** The journal as it stood on the desk's date. A mistake that was reversed later never counts. */
export const entriesThen = async (desk: Desk): Promise<Line[]> =>
  (await desk.journal.entries()).filter(
    ({ type, effectiveAt }) =>
      type === "desk" || type === "reversal" || type === "import-undone" || showsYet(desk, effectiveAt),
  );

/** The folds with nothing later than a pinned clock. A halt shows on any date that could still trade, as it binds there. */
export async function stateThen(desk: Desk): Promise<DeskState> {
  const state = await desk.journal.read();
  if (showsYet(desk, state.through)) return state;
  const then = advance(EMPTY_STATE, await entriesThen(desk), null).state;
  const { halt } = (isInThePast(desk, state) ? then : state).decisions;
  return { ...then, seq: state.seq, decisions: { ...then.decisions, halt } };
}

/** For a change: the books of the desk's date, and every order and ticket, whenever it was made. */
export async function stateToChange(desk: Desk): Promise<DeskState> {
  const state = await desk.journal.read();
  return showsYet(desk, state.books.through) ? state : { ...state, books: (await stateThen(desk)).books };
}
