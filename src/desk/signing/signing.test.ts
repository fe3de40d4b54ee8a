import { describe, expect, test } from "vitest";
import { freshStatus } from "../../../test/support/fresh.ts";
import { ACCEPT, mcpClient, termsOf } from "../../../test/support/mcp.ts";
import { liveDesk, PASSPHRASE, quickSigner } from "../../../test/support/robinhood/desk.ts";
import { memoryStore } from "../../adapters/store/memory-store.ts";
import { openDesk } from "../../open-desk.ts";
import { approve } from "../orders/approve.ts";
import { signTicket } from "../orders/consent.ts";
import { sync } from "../orders/orders.ts";
import { propose } from "../orders/propose.ts";
import { createOwnerKey, KEY_FILE, unlockOwnerKey } from "./owner-key.ts";
import { reviewRules } from "./sign-rules.ts";

const BUY = ["buy", "ACME", "10", { stop: "95" }];
const holdings = { BOLT: ["20", "40"] };

const sent = (server) => server.called("place_equity_order");
const edit = async ({ store }, name, from, to) => store.replace(name, (await store.read(name)).replace(from, to));

async function reopened({ store, config, clock, notify }) {
  return openDesk({ ports: { store, config, clock, notify } });
}

describe("the key", () => {
  test("opens only to its passphrase, which is stored nowhere, and is never replaced", async () => {
    const config = memoryStore();
    await quickSigner(config);
    await expect(unlockOwnerKey(config, `${PASSPHRASE}!`)).rejects.toMatchObject({ code: "WRONG_PASSPHRASE" });
    await expect(createOwnerKey(config, "another long one", 2)).rejects.toMatchObject({ code: "KEY_EXISTS" });
    expect(() => createOwnerKey(memoryStore(), "short", 2)).toThrow("at least 10");
    const stored = await config.read(KEY_FILE);
    expect([stored.includes(PASSPHRASE), stored.includes("ENCRYPTED PRIVATE KEY")]).toEqual([false, true]);
  });

  test("takes an accent however it was typed", async () => {
    const config = memoryStore();
    await createOwnerKey(config, "caf\u00e9 au lait", 2);
    expect(await unlockOwnerKey(config, "cafe\u0301 au lait")).toBeTypeOf("function");
  });
});

describe("an approval sends nothing", () => {
  test("when it is forged", async () => {
    const { desk, server, sign, ticketFor, countersign } = await liveDesk();
    const [ticket, other] = [await ticketFor(...BUY), await ticketFor(...BUY)];
    const forgeries = [
      [{ method: "terminal" }, "SIGNATURE_NEEDED"],
      [{ method: "form" }, "SIGNATURE_NEEDED"],
      [{ method: "signature", signature: "" }, "BAD_SIGNATURE"],
      [signTicket(await quickSigner(memoryStore()), ticket), "BAD_SIGNATURE"],
      [signTicket(sign, other), "BAD_SIGNATURE"],
      [signTicket(sign, { ...ticket, quantity: "1" }), "BAD_SIGNATURE"],
    ];
    for (const [consent, code] of forgeries)
      await expect(approve(desk, { id: ticket.id, consent })).rejects.toMatchObject({ code });
    expect(sent(server)).toEqual([]);
    expect((await countersign(ticket)).approved).toBe(true);
  });

  test("when it is used again, even with the journal put back", async () => {
    const { desk, account, sign, ticketFor, countersign } = await liveDesk();
    const ticket = await ticketFor("buy", "ACME", "5", { stop: "95" });
    const before = await desk.store.read("journal.jsonl");
    const raced = await Promise.allSettled([countersign(ticket), countersign(ticket)]);
    expect(raced).toMatchObject([{ value: { approved: true } }, { reason: { code: "TICKET_USED" } }]);
    await desk.store.replace("journal.jsonl", before);
    await approve(await reopened(desk), { id: ticket.id, consent: signTicket(sign, ticket) });
    expect(account.orders.map(({ side, quantity }) => `${side} ${quantity}`)).toEqual(["buy 5", "sell 5"]);
  });

  test("when it has expired", async () => {
    const { server, clock, ticketFor, countersign } = await liveDesk();
    const ticket = await ticketFor(...BUY);
    clock.set(ticket.expiresAt);
    await expect(countersign(ticket)).rejects.toMatchObject({ code: "TICKET_EXPIRED" });
    expect(sent(server)).toEqual([]);
  });

  test("when the login is for another account", async () => {
    const { desk, server, account, sign, ticketFor } = await liveDesk({ holdings });
    const tickets = [await ticketFor(...BUY), await ticketFor("sell", "BOLT", "5")];
    account.number = "500000099";
    const other = await reopened(desk);
    for (const ticket of tickets) {
      const approving = approve(other, { id: ticket.id, consent: signTicket(sign, ticket) });
      await expect(approving).rejects.toMatchObject({ code: "WRONG_ACCOUNT" });
    }
    expect((await freshStatus(other)).warnings.join()).toContain(
      "keeps account ••••0077, but the login is for ••••0099",
    );
    expect(sent(server)).toEqual([]);
  });

  test("when it is written straight into the journal", async () => {
    const { desk, server, ticketFor, trade, notices } = await liveDesk();
    await trade(...BUY);
    const [exit, buy] = [await ticketFor("sell", "ACME", "10"), await ticketFor("buy", "BOLT", "1", { stop: "48" })];
    const order = { ...exit, id: "forged", ticketId: exit.id, purpose: "exit", quantity: "0.5" };
    const consent = { method: "signature", signature: "AAAA" };
    await desk.journal.transact(() => [exit, buy].map(({ id }) => ({ type: "approval", ticketId: id, consent })));
    await sync(desk, {});
    expect(server.called("cancel_equity_order")).toEqual([]);
    await desk.journal.transact(() => [{ type: "order-intent", order }]);
    await sync(desk, {});
    expect(sent(server).filter(({ type }) => type !== "stop_market")).toMatchObject([{ side: "buy", symbol: "ACME" }]);
    expect(notices.join()).toContain("does not bear your signature");
  });
});

describe("the rules", () => {
  const findingsOf = async (desk) => {
    const { ticket, risk } = await propose(desk, { side: "buy", symbol: "ACME", quantity: "1", stop: "95" });
    return ticket ? [] : risk.findings.map(({ code }) => code);
  };

  test.each([
    ["a cap is loosened", (desk) => edit(desk, "rules.md", "perTrade: 15%", "perTrade: 90%")],
    [
      "session approval is switched on",
      (desk) => edit(desk, "rules.md", "\napproval: signature", "\napproval: session"),
    ],
    ["a strategy is edited", (desk) => edit(desk, "strategies/mean-reversion.md", "risk: 1%", "risk: 2%")],
    [
      "a strategy is added",
      ({ store }) => store.replace("strategies/new.md", "---\nenter: close > 0\nsize: all-in\nstop: 8%\n---\n"),
    ],
    ["a strategy is removed", ({ store }) => store.remove("strategies/mean-reversion.md")],
  ])("stop every buy and no sell when %s, until they are signed again", async (_, change) => {
    const { desk, server, ticketFor, countersign, trade, signAll } = await liveDesk({ holdings });
    const ticket = await ticketFor(...BUY);
    await change(desk);
    await expect(approve(desk, { id: ticket.id, consent: { method: "form" } })).rejects.toThrow("needs your signature");
    expect([(await countersign(ticket)).approved, await findingsOf(desk)]).toEqual([false, ["RULES_INVALID"]]);
    expect(sent(server)).toEqual([]);
    expect((await trade("sell", "BOLT", "5")).orders).toMatchObject([{ state: "filled" }]);
    await signAll();
    expect([(await countersign(ticket)).approved, await findingsOf(desk)]).toEqual([false, []]);
  });

  test("count only while their signature holds, whatever an editor does to line ends", async () => {
    const { desk, signAll } = await liveDesk({ signed: false });
    expect(await findingsOf(desk)).toEqual(["RULES_INVALID"]);
    await signAll();
    await edit(desk, "rules.md", /\n/g, "\r\n");
    expect(await findingsOf(desk)).toEqual([]);
    const [record] = await desk.config.list("signed-rules");
    for (const [store, name] of [
      [desk.store, "rules.md"],
      [desk.config, `signed-rules/${record}`],
    ])
      await edit({ store }, name, "perTrade: 15%", "perTrade: 90%");
    expect(await findingsOf(desk)).toEqual(["RULES_INVALID"]);
  });

  test("stop every buy that would be checked against a folder of prices given by a flag", async () => {
    const { desk, server, sign, ticketFor } = await liveDesk();
    const ticket = await ticketFor("buy", "ACME", "10", { stop: "95" });
    const { store, config, clock, prices } = desk;
    const flagged = await openDesk({ prices: "other-prices", ports: { store, config, clock, prices } });
    const { risk } = await approve(flagged, { id: ticket.id, consent: signTicket(sign, ticket) });
    expect(risk.findings[0]).toMatchObject({ code: "RULES_INVALID", message: expect.stringContaining("--prices") });
    expect(server.called("place_equity_order")).toEqual([]);
  });

  test("show what changed since the last signature", async () => {
    const { desk } = await liveDesk();
    await edit(desk, "rules.md", "maxPositions: 6", "maxPositions: 9");
    expect((await reviewRules(desk)).changes).toEqual([
      {
        file: "rules.md",
        change: "changed",
        lines: ["-   maxPositions: 6", "+   maxPositions: 9"],
      },
    ]);
  });
});

describe("the form in Claude Code", () => {
  test("is not even drawn under `approval: signature`", async () => {
    const { desk, server, ticketFor } = await liveDesk();
    const { call, forms } = await mcpClient(desk);
    expect((await call("place_order", termsOf(await ticketFor(...BUY)))).error.code).toBe("SIGNATURE_NEEDED");
    expect([forms, sent(server)]).toEqual([[], []]);
  });

  test("approves under a signed `approval: session`, and its stop outlives that setting", async () => {
    const { desk, account, ticketFor, signAll } = await liveDesk({ approval: "session" });
    const { call, forms } = await mcpClient(desk, () => ACCEPT);
    expect(await call("place_order", termsOf(await ticketFor(...BUY)))).toMatchObject({ approved: true });
    expect(forms[0].message).toContain("REAL MONEY");
    await edit(desk, "rules.md", "\napproval: session", "\napproval: signature");
    await signAll();
    account.orders[1].state = "cancelled";
    await sync(desk, {});
    expect(account.orders[2]).toMatchObject({ stop_price: "95", quantity: "10", state: "confirmed" });
  });
});
