import type { Desk } from "../desk/desk.ts";
import type { Broker } from "../desk/ports/broker.ts";
import type { Custodian } from "../desk/ports/custodian.ts";
import { hasOwnerKey } from "../desk/signing/owner-key.ts";
import { readSignedRules } from "../desk/signing/signed-rules.ts";
import { causeOf, DeskError } from "../domain/errors.ts";
import { formatMoney } from "../domain/money/format.ts";
import { refuseAnotherAccount } from "../domain/orders/balances.ts";
import { cashGap, differingSymbols } from "../domain/orders/reconcile.ts";
import { phrase, sentences } from "../domain/words/phrase.ts";
import type { Check, Checks, Diagnosis } from "./check.ts";
import { checksOf, ok, warning } from "./check.ts";

async function approval(desk: Desk): Promise<Diagnosis> {
  if (desk.venue.approval === "yes") return ok(phrase("doctor.plainYes"));
  if (!(await hasOwnerKey(desk.config))) return { status: "problem", detail: phrase("key.none") };
  return (await readSignedRules(desk))?.approval === "session"
    ? warning(phrase("doctor.formApproves"))
    : ok(phrase("doctor.onlyPassphrase"));
}

/** Reads all that a sync would, and books none of it. */
async function books(desk: Desk, broker: Broker, custodian: Custodian): Promise<Diagnosis> {
  const { books, orders } = await desk.journal.read();
  const { orders: reports, problems } = await broker.activity(orders.link?.settledBefore ?? desk.clock.now());
  if (problems.length > 0) return { status: "problem", detail: sentences(...problems) };
  const statement = await custodian.statement();
  const compared = { books, statement, reports };
  const differing = [...(cashGap(compared).isZero() ? [] : [phrase("doctor.cash")]), ...differingSymbols(compared)];
  const held = phrase("doctor.brokerHolds", {
    cash: formatMoney(statement.cash, desk.settings.currency),
    count: statement.holdings.length,
  });
  return differing.length > 0
    ? warning(phrase("doctor.booksDiffer", { held, names: differing }))
    : ok(phrase("doctor.booksAgree", { held }));
}

/** Settings that are harmless on paper. */
async function liveSettings({ venue, settings: { lots, prices, broker } }: Desk): Promise<Diagnosis> {
  const cautions = sentences(
    lots !== "fifo" && phrase("doctor.otherLots", { broker: venue.title, lots }),
    prices && phrase("doctor.otherPrices", { folder: prices }),
    broker.url && phrase("doctor.otherAddress", { broker: venue.title, url: broker.url }),
  );
  return cautions ? warning(cautions) : ok(phrase("doctor.brokersOwn"));
}

async function connectedChecks(desk: Desk, broker: Broker, custodian: Custodian): Promise<Check[]> {
  const { accountId, about, checks } = await custodian.inspect();
  refuseAnotherAccount((await desk.journal.read()).orders.link?.accountId ?? accountId, accountId);
  const usual = checksOf({
    login: async () => ok(sentences(about, await custodian.login?.whereKept())),
    "broker books": () => books(desk, broker, custodian),
  });
  return [...(await usual(desk)), ...checks];
}

/** Only for a desk whose broker keeps the books. */
export const brokerChecks: Checks = async (desk) => {
  const { broker, custodian } = desk;
  if (!broker || !custodian) return [];
  const connected = await connectedChecks(desk, broker, custodian).catch((error: unknown): Check[] => {
    const isDrift = error instanceof DeskError && error.code === "TOOLS_CHANGED";
    return [{ name: isDrift ? "broker tools" : "login", status: "problem", detail: causeOf(error) }];
  });
  return [...connected, ...(await checksOf({ approval, "live settings": liveSettings })(desk))];
};
