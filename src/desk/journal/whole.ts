import type { DeskState } from "../../domain/desk-state.ts";
import { phrase, type Text } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";

/** A halt that was asked for while the journal could not be written. It holds the reason. */
export const WAITING_HALT_FILE = "journal.halt.txt";

async function waitingHalt({ store }: Desk): Promise<Text | null> {
  const reason = await store.read(WAITING_HALT_FILE);
  return reason === null ? null : reason || phrase("halt.byOwner");
}

export async function withWaitingHalt(desk: Desk, state: DeskState): Promise<DeskState> {
  const reason = await waitingHalt(desk);
  return reason ? { ...state, decisions: { ...state.decisions, halt: { reason, since: state.through } } } : state;
}

/** Every change starts here. It rejects while the journal is damaged, and then books the halt that has waited. */
export async function requireWhole(desk: Desk): Promise<void> {
  const damage = await desk.journal.damage();
  if (damage) throw damage;
  const reason = await waitingHalt(desk);
  if (!reason) return;
  await desk.journal.transact(({ decisions }) => (decisions.halt ? [] : [{ type: "halt", reason }]));
  await desk.store.remove(WAITING_HALT_FILE);
}

const warned = new WeakSet<Desk>();

/**
 * A look at a damaged journal says so beside its result, and in it as `damage`. With no entry left to go by it rejects,
 * since the figures would all be 0, unless it only `lists` entries.
 */
export async function readUpToDamage<Result>(desk: Desk, look: () => Promise<Result>, lists = false): Promise<Result> {
  const damage = await desk.journal.damage();
  if (!damage) return look();
  const { seq } = await desk.journal.read();
  if (seq === 0 && !lists) throw damage;
  const result = await look();
  if (!warned.has(desk)) desk.notify(phrase("journal.readSoFar", { count: seq }));
  warned.add(desk);
  return { ...result, damage: damage.said };
}
