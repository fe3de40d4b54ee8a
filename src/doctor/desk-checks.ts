import { lookAtAccount } from "../desk/account/read-account.ts";
import { statusOf } from "../desk/account/status-of.ts";
import type { Desk } from "../desk/desk.ts";
import { JOURNAL_FILE } from "../desk/journal/chain.ts";
import { verifyJournal } from "../desk/journal/log.ts";
import { loadStrategies } from "../desk/runs/load-strategies.ts";
import { loadRules } from "../desk/setup/load-rules.ts";
import { loadWatchlist } from "../desk/setup/watch.ts";
import { matchReports, type OrderReport } from "../domain/orders/activity.ts";
import { phrase, sentences } from "../domain/words/phrase.ts";
import { checksOf, ok, warning } from "./check.ts";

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
    if (unfinishedBytes > 0) return warning(phrase("doctor.unfinished"));
    const [whole, copy] = [phrase("doctor.chainWhole", { count: entries }), await desk.journal.copy()];
    if (!copy) return ok(whole);
    const [file, kept, own] = [copy.path, copy.read(), await desk.store.readBytes(JOURNAL_FILE)];
    return kept.length > 0 && own?.subarray(0, kept.length).equals(kept)
      ? ok(sentences(whole, phrase("journal.copyWhole", { file })))
      : warning(phrase("journal.copyDiffers", { file }));
  },
  async rules(desk) {
    const { problem, targets } = await loadRules(desk);
    return problem ? { status: "problem", detail: problem } : ok(phrase("doctor.capsSet", { count: targets.length }));
  },
  async strategies(desk) {
    const names = (await loadStrategies(desk)).map(({ name }) => name);
    return ok(phrase("doctor.strategies", { count: names.length, names }));
  },
  async watchlist(desk) {
    const { watchlist, unclear } = await loadWatchlist(desk);
    const counted = phrase("doctor.symbols", { count: watchlist.length });
    return unclear.length > 0 ? warning(sentences(counted, ...unclear)) : ok(counted);
  },
  async account(desk) {
    const listed = { broker: null, outside: await outsideOrders(desk), booked: [], problems: [] };
    const { warnings, halted, positions } = statusOf(await lookAtAccount(desk, [], listed));
    const trouble = sentences(halted && phrase("doctor.halted", { reason: halted }), ...warnings);
    return trouble ? warning(trouble) : ok(phrase("doctor.allPriced", { count: positions.length }));
  },
});
