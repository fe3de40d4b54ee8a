import type { Desk } from "../desk/desk.ts";
import { refuseAnotherAccount } from "../desk/orders/link-account.ts";
import type { Broker } from "../desk/ports/broker.ts";
import type { Custodian, Inspection } from "../desk/ports/custodian.ts";
import { hasOwnerKey } from "../desk/signing/owner-key.ts";
import { readSignedRules } from "../desk/signing/signed-rules.ts";
import { DeskError, messageOf } from "../domain/errors.ts";
import { formatMoney } from "../domain/money/format.ts";
import { masked } from "../domain/orders/balances.ts";
import { cashGap, differingSymbols } from "../domain/orders/reconcile.ts";
import { plural } from "../domain/text.ts";
import { sentences } from "../domain/words/phrase.ts";
import type { Check, Checks, Diagnosis } from "./check.ts";
import { checksOf, ok, warning } from "./check.ts";

async function approval(desk: Desk): Promise<Diagnosis> {
  if (!(await hasOwnerKey(desk.config)))
    return { status: "problem", detail: 'You have no signing key yet. "countersign rules sign" makes one.' };
  return (await readSignedRules(desk))?.approval === "session"
    ? warning("Your passphrase approves an order, and so does whatever answers the form in Claude Code.")
    : ok("Only your passphrase approves an order.");
}

/** Reads all that a sync would, and books none of it. */
async function books(desk: Desk, broker: Broker, custodian: Custodian): Promise<Diagnosis> {
  const { books, orders } = await desk.journal.read();
  const { orders: reports, problems } = await broker.activity(orders.link?.settledBefore ?? desk.clock.now());
  if (problems.length > 0) return { status: "problem", detail: sentences(...problems) };
  const statement = await custodian.statement();
  const compared = { books, statement, reports };
  const differing = [...(cashGap(compared).isZero() ? [] : ["cash"]), ...differingSymbols(compared)];
  const held = `The broker holds ${formatMoney(statement.cash, "USD")} and ${plural(statement.holdings.length, "position")}`;
  return differing.length > 0
    ? warning(`${held}. The books differ in ${differing.join(", ")}, which "countersign sync" brings in.`)
    : ok(`${held}, as the books do.`);
}

async function lists({ settings: { broker } }: Desk, custodian: Custodian): Promise<Diagnosis> {
  if (!broker.watchlists?.length && !broker.scans?.length && !broker.otherAccounts)
    return ok("None is screened. broker.watchlists and broker.scans in desk.md can name some.");
  return ok(`${plural((await custodian.screenSymbols()).length, "symbol")} to screen.`);
}

/** Settings that are harmless on paper. */
async function liveSettings({ settings: { lots, prices, broker } }: Desk): Promise<Diagnosis> {
  const cautions = [
    lots !== "fifo" &&
      `Robinhood sells the oldest shares first, so with "lots: ${lots}" gains differ from its records.`,
    prices && `Caps are checked against the price files in ${prices}, and not the broker's quotes.`,
    broker.url && `broker.url stands in for Robinhood's own address: ${broker.url}.`,
  ].filter(Boolean);
  return cautions.length > 0 ? warning(cautions.join(" ")) : ok("Prices and lots are the broker's.");
}

function inAppApproval({ inAppApproval: isOn }: Inspection): Diagnosis {
  if (isOn === false) return ok("It is off, so a stop follows its fill without a tap.");
  return warning(
    `${isOn ? "It is on" : "Robinhood did not say whether it is on"}. When it is, every order waits for a tap in its app, and a fill is unprotected until a second tap approves its stop.`,
  );
}

async function connectedChecks(desk: Desk, broker: Broker, custodian: Custodian): Promise<Check[]> {
  const found = await custodian.inspect();
  const { accountId, lostTools, elsewhere } = found;
  refuseAnotherAccount((await desk.journal.read()).orders.link?.accountId ?? accountId, accountId);
  const others = elsewhere.length > 0 ? ` Others hold ${plural(elsewhere.length, "symbol")}, for research only.` : "";
  return checksOf({
    login: async () => ok(`Agentic account ${masked(accountId)}.${others}`),
    "broker tools": async () =>
      lostTools.length > 0
        ? warning(`Trading is not affected, but some data is: ${lostTools.join("; ")}.`)
        : ok("Every tool that the desk uses is as it expects."),
    "broker books": () => books(desk, broker, custodian),
    "broker lists": () => lists(desk, custodian),
    "in-app approval": async () => inAppApproval(found),
  })(desk);
}

/** Only for a desk with real money. */
export const brokerChecks: Checks = async (desk) => {
  const { broker, custodian } = desk;
  if (!broker || !custodian) return [];
  const connected = await connectedChecks(desk, broker, custodian).catch((error: unknown): Check[] => {
    const isDrift = error instanceof DeskError && error.code === "TOOLS_CHANGED";
    return [{ name: isDrift ? "broker tools" : "login", status: "problem", detail: messageOf(error) }];
  });
  return [...connected, ...(await checksOf({ approval, "live settings": liveSettings })(desk))];
};
