import { lookAtAccount } from "../desk/account/read-account.ts";
import { statusOf } from "../desk/account/status-of.ts";
import type { Desk } from "../desk/desk.ts";
import { verifyJournal } from "../desk/journal/log.ts";
import { loadStrategies } from "../desk/runs/load-strategies.ts";
import { loadRules } from "../desk/setup/load-rules.ts";
import { loadWatchlist } from "../desk/setup/watch.ts";
import { matchReports, type OrderReport } from "../domain/orders/activity.ts";
import { plural } from "../domain/text.ts";
import { phrase, sentences } from "../domain/words/phrase.ts";
import { checksOf, ok } from "./check.ts";

/** A stop placed in the broker's own app protects too. The broker's checks say when it cannot be asked. */
async function outsideOrders({ broker, journal }: Desk): Promise<OrderReport[]> {
  const { link, orders } = (await journal.read()).orders;
  const reports = (link && (await broker?.activity(link.settledBefore).catch(() => null))?.orders) ?? [];
  const ours = matchReports(Object.values(orders), reports);
  return reports.filter((report) => !ours.has(report));
}

export const deskChecks = checksOf({
  async journal(desk) {
    const { entries, unfinishedBytes } = await verifyJournal(desk, {});
    await desk.store.lock("journal", async () => {});
    return unfinishedBytes > 0
      ? { status: "warning", detail: "It ends in an unfinished write, which the next change sets aside." }
      : ok(`${plural(entries, "entry", "entries")}, and the hash chain is whole.`);
  },
  async rules(desk) {
    const { problem, targets } = await loadRules(desk);
    return problem
      ? { status: "problem", detail: problem }
      : ok(`Every cap is set, with ${plural(targets.length, "target asset")}.`);
  },
  strategies: async (desk) =>
    ok(`${(await loadStrategies(desk)).map(({ name }) => name).join(", ") || "There are none"}.`),
  watchlist: async (desk) => ok(`${plural((await loadWatchlist(desk)).length, "symbol")}.`),
  async account(desk) {
    const listed = { broker: null, outside: await outsideOrders(desk), booked: [], problems: [] };
    const { warnings, halted, positions } = statusOf(await lookAtAccount(desk, [], listed));
    const all = [...(halted ? [phrase("rule.halted", { reason: halted })] : []), ...warnings];
    return all.length > 0
      ? { status: "warning", detail: sentences(...all) }
      : ok(`${plural(positions.length, "holding")}, all priced.`);
  },
});
