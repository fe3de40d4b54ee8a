import type * as z from "zod";
import { causeOf } from "../../domain/errors.ts";
import { dayLossIsOver } from "../../domain/rulebook/account.ts";
import { phrase } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";
import { requireWhole } from "../journal/whole.ts";
import type { Operation } from "../operation.ts";
import { parseInput } from "../operation.ts";
import { noSync, noteSync } from "../orders/last-sync.ts";
import { syncOrders } from "../orders/order-loop.ts";
import { VIEW_FILES } from "../view-files.ts";
import type { AccountView } from "./read-account.ts";
import { accountToChange } from "./read-account.ts";

/** Once seen, the day's loss is journaled, so that a bounce does not lift the halt. */
export async function latchDayLoss(desk: Desk, { account, rules, state }: AccountView): Promise<void> {
  const { day } = account;
  const isKnown = (state.decisions.lossHaltDay ?? "") >= day;
  if (isKnown || !rules.caps || account.inconsistencies.length > 0 || !dayLossIsOver(account, rules.caps.dailyLoss))
    return;
  await desk.journal.transact(({ decisions }) => (decisions.lossHaltDay === day ? [] : [{ type: "loss-halt", day }]));
}

/** Brings in fills, then values the account. If the sync fails the books are still shown, and buys are vetoed. */
export async function syncAccount(desk: Desk, symbols: string[] = []): Promise<AccountView> {
  await requireWhole(desk);
  const { seq } = await desk.journal.read();
  const synced = await syncOrders(desk).catch((error: unknown) =>
    noteSync(desk, { ...noSync(), problems: [phrase("account.syncFailed", { cause: causeOf(error) })] }),
  );
  const view = await accountToChange(desk, symbols, synced);
  await latchDayLoss(desk, view);
  if (view.state.seq !== seq) await desk.afterChange();
  return view;
}

export async function syncBeforeLooking(desk: Desk): Promise<void> {
  await syncAccount(desk);
  const stamps = await Promise.all(Object.values(VIEW_FILES).map((name) => desk.store.stamp(name)));
  if (stamps.includes(null)) await desk.afterChange();
}

/** An operation as a command calls it: one that looks at the account gets a sync first. */
export async function callFresh<Input extends z.ZodType, Result>(
  { spec, phrased }: Operation<Input, Result>,
  desk: Desk,
  input: z.input<Input>,
): Promise<Result> {
  if (spec.syncFirst && !(await desk.journal.damage())) {
    parseInput(spec.input, input);
    await syncBeforeLooking(desk);
  }
  return phrased(desk, input);
}
