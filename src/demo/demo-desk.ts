import { existsSync } from "node:fs";
import { clockAt } from "../adapters/clock.ts";
import { startProject } from "../connectors/mcp/claude-code/refresh.ts";
import { createDesk } from "../create-desk.ts";
import { backtest } from "../desk/backtests/backtest.ts";
import { deposit } from "../desk/books/cash.ts";
import type { Desk } from "../desk/desk.ts";
import { approve } from "../desk/orders/approve.ts";
import { reject } from "../desk/orders/tickets.ts";
import { conductRun } from "../desk/runs/run-committee.ts";
import { loadWatchlist } from "../desk/setup/watch.ts";
import { askingsOf } from "../documents/basket.ts";
import { asOfInstant, marketDay } from "../domain/market/calendar.ts";
import { addDays, type Day } from "../domain/time.ts";
import { type OpenOptions, openDesk } from "../open-desk.ts";
import { DEMO_PLAN, demoFiles, PRICE_FOLDER } from "./files.ts";
import { DEMO_DAY, sessionsFrom } from "./market.ts";
import { SETTLED_FILES } from "./settled-files.ts";

const HISTORY_DAYS = 240;
const BUYS_PER_REJECTION = 7;
const MONTHLY_SAVING = "1000";

/** An earlier demo may have been played with, so each gets a folder of its own. */
function freeFolder(number = 1): string {
  const name = number === 1 ? "countersign-demo" : `countersign-demo-${number}`;
  return existsSync(name) ? freeFolder(number + 1) : name;
}

export async function createDemoDesk(
  { dir = freeFolder(), ports }: OpenOptions,
  share = "80%",
  moreFiles: Record<string, string> = {},
): Promise<Desk> {
  const settings = { prices: PRICE_FOLDER, asOf: DEMO_DAY };
  const { desk } = await createDesk(
    { dir, ports },
    { settings, plan: DEMO_PLAN, share },
    { ...demoFiles(), ...moreFiles },
  );
  await startProject(desk);
  return desk;
}

/**
 * A demo desk that has lived the months before the demo's date through the real pipeline.
 * Its owner runs the committee every other session, saves each month, and approves all but an occasional buy.
 */
export async function createLivedDesk(where: OpenOptions, onDay: (day: Day) => void): Promise<Desk> {
  const made = await createDemoDesk(where, "55%", SETTLED_FILES);
  const sessions = sessionsFrom(addDays(DEMO_DAY, -HISTORY_DAYS), addDays(DEMO_DAY, -1));
  let [now, buys] = [asOfInstant(DEMO_DAY), 0];
  const clock = { ...clockAt(DEMO_DAY), now: () => now };
  const desk = await openDesk({ dir: made.dir, ports: { clock, notify: made.notify, afterChange: async () => {} } });
  for (const day of sessions.filter((_, index) => index % 2 === 0)) {
    onDay(day);
    const isNewMonth = day.slice(0, 7) !== marketDay(now).slice(0, 7);
    now = asOfInstant(day);
    if (isNewMonth) await deposit(desk, { amount: MONTHLY_SAVING });
    const run = await conductRun(desk, { top: 2 });
    for (const { id, basket, tickets } of askingsOf(run.tickets, [run.basket])) {
      const isIdea = !basket && tickets[0].side === "buy";
      if (isIdea && ++buys % BUYS_PER_REJECTION === 0) await reject(desk, { id, reason: "Not this week" });
      else await approve(desk, { id, consent: { method: "terminal" } });
    }
  }
  now = asOfInstant(DEMO_DAY);
  const { watchlist: symbols } = await loadWatchlist(desk);
  for (const strategy of ["mean-reversion", "breakout"]) await backtest(desk, { strategy, symbols });
  return made;
}
