import type { Draft } from "../../domain/entry.ts";
import { failed, refused } from "../../domain/errors.ts";
import { OPENING_TIME } from "../../domain/ledger/entries.ts";
import { dec, sum } from "../../domain/money/decimal.ts";
import type { OrderReport } from "../../domain/orders/activity.ts";
import { type HeldShares, masked } from "../../domain/orders/balances.ts";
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

const lastFillOf = (reports: OrderReport[]): Instant =>
  reports
    .flatMap(({ fills }) => fills.map(({ at }) => at))
    .sort()
    .at(-1) ?? "";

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
  const { orders, problems } = await broker.activity(OPENING_TIME);
  const fillsThrough = lastFillOf(orders);
  if (problems.length > 0 || fillsThrough !== lastFillOf(before.orders))
    throw failed("ACCOUNT_BUSY", problems[0] ?? phrase("reconcile.busy"));
  const money = { currency: "USD", rate: "1", source: "broker", note: "Opening cash", effectiveAt: OPENING_TIME };
  const opening: Draft[] =
    Number(cash) > 0 ? [{ type: "deposit", amount: cash, ...money }, ...openings.flat()] : openings.flat();
  await desk.journal.transact(
    () => [
      {
        type: "account",
        accountId,
        fillsThrough,
        settledBefore: settledBefore(stillMatter(orders, desk.clock.now()), desk.clock.now()),
      },
      ...opening,
    ],
    { reported: true },
  );
}

export function refuseAnotherAccount(bound: string, connected: string): void {
  if (bound === connected) return;
  throw refused(
    "WRONG_ACCOUNT",
    phrase("reconcile.otherAccount", { bound: masked(bound), connected: masked(connected) }),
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
