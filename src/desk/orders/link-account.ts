import type { Draft } from "../../domain/entry.ts";
import { failed } from "../../domain/errors.ts";
import { OPENING_TIME } from "../../domain/ledger/entries.ts";
import { toCents } from "../../domain/money/currency.ts";
import { dec, sum } from "../../domain/money/decimal.ts";
import type { Activity, OrderReport } from "../../domain/orders/activity.ts";
import { fillTimes } from "../../domain/orders/activity.ts";
import type { HeldShares } from "../../domain/orders/balances.ts";
import { DOLLARS, refuseAnotherAccount } from "../../domain/orders/balances.ts";
import { stillMatter } from "../../domain/orders/reconcile.ts";
import { openingOf } from "../../domain/orders/reconcile-shares.ts";
import { DAY_MS, type Instant, instantOf } from "../../domain/time.ts";
import { phrase } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";
import type { Broker } from "../ports/broker.ts";
import type { Custodian } from "../ports/custodian.ts";

/** A day's margin covers an order that is listed late, and a clock that is wrong. */
export function settledBefore(open: { createdAt: Instant }[], now: Instant): Instant {
  const [earliest = now] = [now, ...open.map(({ createdAt }) => createdAt)].sort();
  return instantOf(Date.parse(earliest) - DAY_MS);
}

const lastFillOf = (reports: OrderReport[]): Instant => reports.flatMap(fillTimes).sort().at(-1) ?? "";

const eventIds = ({ events, actions = [] }: Activity): string[] => [...events, ...actions].map(({ id }) => id);

/** Lot by lot where the broker knows them, so that holding periods are right. One with no cost waits for it. */
async function openingsOf(custodian: Custodian, { symbol, quantity, averageCost }: HeldShares): Promise<Draft[]> {
  const lots = await custodian.lots(symbol).catch(() => []);
  const dated = lots.map((lot) => openingOf(symbol, lot));
  const rest = dec(quantity).minus(sum(lots.map((lot) => lot.quantity)));
  if (rest.isZero()) return dated;
  if (averageCost === null) return [];
  // A lot bought today has no cost of its own yet, so it takes what the others leave of the whole.
  const restCost = dec(quantity)
    .times(averageCost)
    .minus(sum(lots.map((lot) => dec(lot.quantity).times(lot.price))));
  return dated.length > 0 && rest.greaterThan(0) && restCost.greaterThan(0)
    ? [...dated, openingOf(symbol, { quantity: `${rest}`, price: `${restCost.dividedBy(rest).toDecimalPlaces(6)}` })]
    : [openingOf(symbol, { quantity, price: averageCost })];
}

/** Binds the journal to the broker's account, with all that it holds as the opening balance. */
async function link(desk: Desk, broker: Broker, custodian: Custodian, accountId: string): Promise<void> {
  const before = await broker.activity(OPENING_TIME);
  const { cash, holdings } = await custodian.statement();
  const openings = await Promise.all(holdings.map((held) => openingsOf(custodian, held)));
  const since = settledBefore(stillMatter(before.orders, desk.clock.now()), desk.clock.now());
  const after = await broker.activity(since);
  const [fillsThrough, known, included] = [lastFillOf(before.orders), new Set(eventIds(before)), eventIds(after)];
  const [problem] = [...before.problems, ...after.problems];
  if (problem || lastFillOf(after.orders) > fillsThrough || included.some((id) => !known.has(id)))
    throw failed("ACCOUNT_BUSY", problem ?? phrase("reconcile.busy"));
  // Cash is negative in an account that has borrowed.
  const money: Draft = {
    type: dec(cash).isNegative() ? "withdrawal" : "deposit",
    amount: toCents(dec(cash).abs(), "USD").toString(),
    ...DOLLARS,
    note: "Opening cash",
    effectiveAt: OPENING_TIME,
  };
  await desk.journal.transact(
    () => [
      { type: "account", accountId, fillsThrough, settledBefore: since, ...(included.length > 0 && { included }) },
      ...(dec(cash).isZero() ? [] : [money]),
      ...openings.flat(),
    ],
    { reported: true },
  );
}

/** The account's id, once it is known to be this desk's own. The caller holds the order lock. */
export async function linkedAccount(desk: Desk, broker: Broker, custodian: Custodian): Promise<string> {
  const accountId = await custodian.accountId();
  const known = (await desk.journal.read()).orders.link;
  if (known) refuseAnotherAccount(known.accountId, accountId);
  else await link(desk, broker, custodian, accountId);
  return accountId;
}
