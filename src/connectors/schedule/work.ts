import { syncAccount } from "../../desk/account/sync-account.ts";
import { deposit, withdraw } from "../../desk/books/cash.ts";
import { briefFrom } from "../../desk/brief/brief.ts";
import { briefsForChat, leaveForChat } from "../../desk/brief/outbox.ts";
import type { Desk } from "../../desk/desk.ts";
import { sync } from "../../desk/orders/orders.ts";
import { conductRun } from "../../desk/runs/run-committee.ts";
import { dream } from "../../desk/scorecard/dream.ts";
import { scorecard } from "../../desk/scorecard/scorecard.ts";
import { briefDocument } from "../../documents/brief.ts";
import { DeskError, failed } from "../../domain/errors.ts";
import { marketDay } from "../../domain/market/calendar.ts";
import { formatMoney } from "../../domain/money/format.ts";
import { type CashWork, type Job, movesCash, SCHEDULE_KEY } from "../../domain/schedule/job.ts";
import { nextSlot, periodOf } from "../../domain/schedule/slots.ts";
import type { Instant } from "../../domain/time.ts";
import type { Text } from "../../domain/words/phrase.ts";
import { phrase, sentences } from "../../domain/words/phrase.ts";

/** Whether it was booked now. The key is written with the entry itself, so no crash can book a period twice. */
async function bookPeriod(desk: Desk, job: Job & CashWork, slot: Instant): Promise<boolean> {
  const period = periodOf(job.timing, slot);
  const key = `${SCHEDULE_KEY}${job.name}:${period}`;
  if (await desk.journal.has(key)) return false;
  const move = job.does === "deposit" ? deposit : withdraw;
  const entry = { amount: job.amount, currency: job.currency, key, note: `${job.name}, ${period}` };
  await move(desk, { ...entry, date: marketDay(slot) }).catch((error: unknown) => {
    // Cash that was short on the day may have arrived since.
    if (error instanceof DeskError && error.code === "OVERDRAWN") return move(desk, entry);
    throw error;
  });
  return true;
}

async function bookOwed(desk: Desk, job: Job & CashWork, through: Instant, signal: AbortSignal): Promise<Text> {
  let booked = 0;
  for (let slot = nextSlot(job.timing, through); slot <= desk.clock.now(); slot = nextSlot(job.timing, slot)) {
    if (signal.aborted) throw failed("INTERRUPTED", phrase("job.interrupted"));
    booked += Number(await bookPeriod(desk, job, slot));
  }
  const amount = formatMoney(job.amount, job.currency ?? desk.settings.currency);
  return booked === 0 ? phrase("job.notOwed") : phrase("job.booked", { amount, count: booked });
}

export async function runSymbols(desk: Desk, symbols: string[], signal: AbortSignal): Promise<Text> {
  const { runId, stopped, candidates, passedOver, tickets } = await conductRun(desk, { symbols }, { signal }).finally(
    desk.afterChange,
  );
  const undecided = candidates.filter(({ verdict }) => verdict === null).map(({ symbol }) => symbol);
  if (stopped) throw failed("RUN_INCOMPLETE", phrase("job.runStopped", { runId, cause: stopped }));
  if (undecided.length > 0) throw failed("RUN_INCOMPLETE", phrase("job.noVerdict", { runId, symbols: undecided }));
  const missed = passedOver.flatMap((item) =>
    item.failed ? phrase("common.labelled", { label: item.symbol, text: item.why }) : [],
  );
  if (missed.length > 0)
    throw failed("RUN_INCOMPLETE", phrase("job.passedOver", { runId, what: sentences(...missed) }));
  return phrase("job.ran", { runId, verdicts: candidates.length, tickets: tickets.length });
}

async function briefForChat(desk: Desk): Promise<Text> {
  const { qq, telegram } = desk.settings.chat;
  if (qq.users.length + telegram.users.length === 0) throw failed("NO_CHAT", phrase("job.noChat"));
  await syncAccount(desk);
  const result = await briefFrom(desk, (await briefsForChat(desk.store)).at(-1)?.mark ?? null);
  await leaveForChat(desk.store, result.mark, briefDocument(result));
  return phrase("job.briefed", { events: result.events.length, todo: result.todo.length });
}

/** Does a job's work once, and says what came of it. Cash is booked for each slot after `through`. */
export async function perform(desk: Desk, job: Job, through: Instant, signal: AbortSignal): Promise<Text> {
  if (movesCash(job)) return bookOwed(desk, job, through, signal);
  switch (job.does) {
    case "run":
      return runSymbols(desk, job.symbols, signal);
    case "sync": {
      const { booked, problems } = await sync.phrased(desk, {});
      if (problems.length > 0) throw failed("SYNC_INCOMPLETE", sentences(...problems));
      return phrase("job.synced", { count: booked.length });
    }
    case "brief":
      return briefForChat(desk);
    case "scorecard": {
      const card = await scorecard(desk, {});
      await desk.store.replace("scorecard.json", `${JSON.stringify(card, null, 2)}\n`);
      return phrase("job.scored", { scored: card.verdicts.scored, pending: card.verdicts.pending });
    }
    case "backup": {
      const { backup, backupPathOf } = await import("../../back-up.ts");
      const { file, files, entries } = await backup(desk, { file: backupPathOf(desk, job.to) });
      return phrase("backup.written", { file, files, entries });
    }
    case "dream": {
      const { tested, written } = await dream(desk, {});
      return phrase("job.dreamt", { tested, written: written.length });
    }
  }
}
