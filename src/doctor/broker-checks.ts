import type { Desk } from "../desk/desk.ts";
import { refuseAnotherAccount } from "../desk/orders/link-account.ts";
import type { Broker } from "../desk/ports/broker.ts";
import type { Custodian, Inspection } from "../desk/ports/custodian.ts";
import { hasOwnerKey } from "../desk/signing/owner-key.ts";
import { readSignedRules } from "../desk/signing/signed-rules.ts";
import { causeOf, DeskError } from "../domain/errors.ts";
import { formatMoney } from "../domain/money/format.ts";
import { masked } from "../domain/orders/balances.ts";
import { cashGap, differingSymbols } from "../domain/orders/reconcile.ts";
import { joined, phrase, sentences } from "../domain/words/phrase.ts";
import type { Check, Checks, Diagnosis } from "./check.ts";
import { checksOf, ok, warning } from "./check.ts";

async function approval(desk: Desk): Promise<Diagnosis> {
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

async function lists({ settings: { broker } }: Desk, custodian: Custodian): Promise<Diagnosis> {
  if (!broker.watchlists?.length && !broker.scans?.length && !broker.otherAccounts) return ok(phrase("doctor.noLists"));
  return ok(phrase("doctor.toScreen", { count: (await custodian.screenSymbols()).length }));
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

const inAppApproval = ({ venue }: Desk, { inAppApproval: isOn }: Inspection): Diagnosis =>
  isOn === false
    ? ok(phrase("doctor.noTap"))
    : warning(phrase("doctor.tap", { isKnown: isOn === true, broker: venue.title }));

async function connectedChecks(desk: Desk, broker: Broker, custodian: Custodian): Promise<Check[]> {
  const found = await custodian.inspect();
  const { accountId, lostTools, elsewhere } = found;
  refuseAnotherAccount((await desk.journal.read()).orders.link?.accountId ?? accountId, accountId);
  const others = elsewhere.length > 0 && phrase("doctor.elsewhere", { count: elsewhere.length });
  return checksOf({
    login: async () => ok(sentences(phrase("doctor.account", { account: masked(accountId) }), others)),
    "broker tools": async () =>
      lostTools.length > 0
        ? warning(phrase("doctor.lostTools", { changes: joined("clauses", lostTools) }))
        : ok(phrase("doctor.toolsFit")),
    "broker books": () => books(desk, broker, custodian),
    "broker lists": () => lists(desk, custodian),
    "in-app approval": async () => inAppApproval(desk, found),
  })(desk);
}

/** Only for a desk with real money. */
export const brokerChecks: Checks = async (desk) => {
  const { broker, custodian } = desk;
  if (!broker || !custodian) return [];
  const connected = await connectedChecks(desk, broker, custodian).catch((error: unknown): Check[] => {
    const isDrift = error instanceof DeskError && error.code === "TOOLS_CHANGED";
    return [{ name: isDrift ? "broker tools" : "login", status: "problem", detail: causeOf(error) }];
  });
  return [...connected, ...(await checksOf({ approval, "live settings": liveSettings })(desk))];
};
