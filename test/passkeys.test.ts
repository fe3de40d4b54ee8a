import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { secretStore } from "../src/adapters/store/secret-store.ts";
import { answer, messageFor } from "../src/connectors/chat/answer.ts";
import { journalNews } from "../src/connectors/chat/notices.ts";
import { createDesk } from "../src/create-desk.ts";
import { status } from "../src/desk/account/status.ts";
import { approve } from "../src/desk/orders/approve.ts";
import { signedText } from "../src/desk/orders/consent.ts";
import { sync } from "../src/desk/orders/orders.ts";
import { propose } from "../src/desk/orders/propose.ts";
import { originOf } from "../src/desk/passkeys/address.ts";
import { requestFor } from "../src/desk/passkeys/assertion.ts";
import { enrol } from "../src/desk/passkeys/enrolment.ts";
import { addKey, changeKeys } from "../src/desk/passkeys/keyring.ts";
import { passkeys, removePasskey } from "../src/desk/passkeys/passkeys.ts";
import { rebalance } from "../src/desk/plans/rebalance.ts";
import { setPlan } from "../src/desk/plans/set-plan.ts";
import { alpacaDesk } from "./support/alpaca/desk.ts";
import { apiClient } from "./support/api-client.ts";
import { authenticator } from "./support/authenticator.ts";
import { tempDir } from "./support/cli.ts";
import { testDesk } from "./support/desk.ts";
import { PASSPHRASE, quickSigner } from "./support/owner.ts";
import { flatMarket, liveDesk } from "./support/robinhood/desk.ts";
import { serverHere, until } from "./support/served.ts";
import { atTerminal, noTerminal } from "./support/terminal.ts";

const TUNNEL = "https://desk.example.ts.net";
const settings = { "serve.hosts": TUNNEL };
const BUY = { side: "buy", symbol: "ACME", quantity: "10", stop: "95" };
const NONCE = "0".repeat(32);

const outcome = ({ status, body }) => [status, body.error?.code];
const sent = (broker) => broker.called("place_equity_order");
const paperDesk = (more) => testDesk({ market: flatMarket({ ACME: 100, BOLT: 50 }), settings, ...more });

/** A desk behind a tunnel, and a phone that has yet to enrol. */
async function served({ desk, sign = null }) {
  const server = await serverHere(desk);
  const phone = authenticator(TUNNEL);
  const post = (path, body = {}, token = undefined) =>
    apiClient({ url: server.url, token }).send(path, { body, headers: { origin: TUNNEL } });

  async function invite(isOwn = async () => true) {
    let show: (link: string) => void;
    const link = new Promise((shown) => (show = shown));
    const added = enrol(desk, { name: "phone", origin: TUNNEL, sign, show, isOwn });
    const code = (await Promise.race([link, added])).split("/").at(-1);
    const options = (await post("/passkey/invitation", { code })).body;
    return { code, added, offer: (how) => post("/passkey/enrol", { code, ...phone.create(options, how) }) };
  }
  const signIn = async (how) => post("/passkey/sign-in", phone.answer((await post("/passkey/challenge")).body, how));
  return { ...server, phone, post, invite, signIn };
}

/** The same, enrolled and signed in. */
async function signedIn(made) {
  const all = await served(made);
  const { offer, added } = await all.invite();
  await Promise.all([offer(), added]);
  const session = (await all.signIn()).body.token;
  const act = (path, body) => all.post(`/owner/${path}`, body, session);
  const card = async (id) => (await all.send(`/api/documents/tickets/${id}`)).body;
  const assertionOn = async (id, how) =>
    all.phone.answer((await act("challenge", { id, digest: (await card(id)).digest })).body, how);
  const countersign = async (id) => act("approve", { id, assertion: await assertionOn(id) });
  const ticketFor = async (order = BUY) => (await act("propose", order)).body.made[1];
  return { ...made, ...all, broker: made.server, session, act, card, assertionOn, countersign, ticketFor };
}

/** What the phone would answer for these tickets, were it asked without the server. */
const consentTo = (phone, tickets) => ({
  method: "passkey",
  assertion: phone.answer({ nonce: NONCE, options: requestFor([{ origin: TUNNEL }], signedText(tickets), NONCE) }),
});

describe("enrolment", () => {
  test("takes the terminal's link, once, with the owner verified at its own address", async () => {
    const { desk } = await paperDesk();
    const { post, invite, signIn } = await served({ desk });
    expect(outcome(await post("/passkey/challenge"))).toEqual([409, "NO_PASSKEY"]);
    expect(outcome(await post("/passkey/invitation", { code: "" }))).toEqual([409, "LINK_EXPIRED"]);
    const { code, offer, added } = await invite();
    await expect(invite()).rejects.toMatchObject({ code: "ENROLLING" });
    expect(outcome(await post("/passkey/invitation", { code: `${code}x` }))).toEqual([409, "LINK_EXPIRED"]);
    for (const how of [{ verified: false }, { origin: "https://other.example" }])
      expect(outcome(await offer(how))).toEqual([403, "BAD_PASSKEY"]);
    const [first, second] = await Promise.all([offer(), offer()]);
    expect([first.status, second.status].sort()).toEqual([200, 409]);
    const { id } = await added;
    expect(await passkeys(desk, {})).toMatchObject({ passkeys: [{ id, name: "phone", origin: TUNNEL }] });
    expect([(await signIn()).status, (await signIn({ verified: false })).status]).toEqual([200, 403]);
  });

  test("ends after ten minutes", async () => {
    vi.useFakeTimers({ toFake: ["Date"] });
    onTestFinished(() => vi.useRealTimers());
    const { added, offer } = await (await served(await paperDesk())).invite();
    vi.setSystemTime(Date.now() + 10 * 60_000);
    await expect(added).rejects.toMatchObject({ code: "LINK_EXPIRED" });
    expect(outcome(await offer())).toEqual([409, "LINK_EXPIRED"]);
  });

  test("on real money takes the passphrase and the owner's yes, and a key put in by hand has no power", async () => {
    const { desk, sign, server: broker } = await liveDesk({ settings });
    await expect((await served({ desk })).invite()).rejects.toMatchObject({ code: "SIGNATURE_NEEDED" });
    const { invite, phone, post } = await served({ desk, sign });
    const { offer, added } = await invite(async () => false);
    await Promise.all([offer(), expect(added).rejects.toMatchObject({ code: "NOT_APPROVED" })]);

    const { credentialId, publicKey } = phone;
    await addKey(desk, { id: "forged", name: "phone", origin: TUNNEL, credentialId, publicKey }, null);
    await addKey(desk, { id: "real", name: "phone", origin: TUNNEL, credentialId, publicKey: "AAAA" }, sign);
    await changeKeys(desk, (keys) => keys.map((key) => ({ ...key, passkey: { ...key.passkey, publicKey } })));
    const { ticket } = await propose(desk, BUY);
    await expect(approve(desk, { id: ticket.id, consent: consentTo(phone, [ticket]) })).rejects.toMatchObject({
      code: "BAD_PASSKEY",
    });
    expect(outcome(await post("/passkey/challenge"))).toEqual([409, "NO_PASSKEY"]);
    expect([sent(broker), (await passkeys(desk, {})).passkeys]).toEqual([[], []]);
  });

  test.skipIf(noTerminal)("at a terminal, the link comes only after the right passphrase", async () => {
    const [cwd, home] = [tempDir("live"), tempDir("home")];
    const ports = { config: secretStore(join(home, "config")) };
    const { desk } = await createDesk({ dir: cwd, ports }, { broker: "robinhood", settings });
    await quickSigner(desk.config);
    const { post, phone } = await served({ desk });
    let shown = "";
    const place = { cwd, env: { COUNTERSIGN_HOME: home }, watch: (text) => (shown = text) };
    const add = (passphrase) =>
      atTerminal(
        ["passkey", "add"],
        [
          ["Passphrase", passphrase],
          ["own device show", "y"],
        ],
        place,
      );
    expect(await add("not the right one")).toMatchObject({ status: 3, screen: expect.not.stringContaining("/enrol/") });

    const adding = add(PASSPHRASE);
    const [, code] = await until(() => [.../#\/enrol\/([\w-]+)\s/.exec(shown)]);
    const { id } = (
      await post("/passkey/enrol", { code, ...phone.create((await post("/passkey/invitation", { code })).body) })
    ).body;
    const { status, screen } = await adding;
    expect([status, screen]).toEqual([0, expect.stringMatching(new RegExp(`█.*device show ${id}.*is added`, "s"))]);
    if (process.env.PK) console.log(screen);
    expect((await passkeys(desk, {})).passkeys).toMatchObject([{ id, name: "phone", origin: TUNNEL }]);
  });

  test("is for a name that the server answers to, and for localhost's own port", async () => {
    const { desk } = await paperDesk();
    await expect(originOf(desk, "localhost")).rejects.toMatchObject({ code: "NOT_SERVING" });
    const { port } = new URL((await serverHere(desk)).url);
    const typed = [
      undefined,
      " Desk.example.ts.net ",
      `${TUNNEL}:8443/#token=x`,
      "localhost",
      "http://localhost:9000/",
    ];
    expect(await Promise.all(typed.map((address) => originOf(desk, address)))).toEqual([
      ...[TUNNEL, TUNNEL, `${TUNNEL}:8443`],
      ...[`http://localhost:${port}`, "http://localhost:9000"],
    ]);
    for (const address of ["127.0.0.1:8765", "http://[::1]", "100.64.0.7", "a b"])
      await expect(originOf(desk, address)).rejects.toThrow("no IP address");
    await expect(originOf(desk, "other.example")).rejects.toThrow("config set serve.hosts other.example");
  });

  test("does not move a pinned desk's books past their date", async () => {
    const { desk, clock } = await paperDesk();
    const { through } = await desk.journal.read();
    clock.set("2026-01-05");
    await addKey(desk, { id: "abcd", name: "phone", origin: TUNNEL, credentialId: "", publicKey: "" }, null);
    expect((await desk.journal.read()).through).toBe(through);
  });
});

describe("an approval", () => {
  test("is sent once, journaled, and places a stop again after the broker drops it", async () => {
    const { desk, broker, account, clock, act, card, ticketFor, assertionOn } = await signedIn(
      await liveDesk({ settings }),
    );
    const id = await ticketFor();
    const assertion = await assertionOn(id);
    const both = await Promise.all([act("approve", { id, assertion }), act("approve", { id, assertion })]);
    expect(both.map(({ status }) => status).sort()).toEqual([200, 403]);
    expect(sent(broker)).toMatchObject([{ side: "buy", quantity: "10" }, { type: "stop_market" }]);
    expect((await desk.journal.read()).orders.tickets[id].consent).toEqual({ method: "passkey", assertion });
    expect(await card(id)).toMatchObject({ label: "Filled", digest: null, isUnderWay: false });

    await removePasskey(desk, { id: "Phone" });
    account.orders.at(-1).state = "cancelled";
    await clock.sleep(60_000);
    expect((await sync(desk, {})).unprotected).toEqual([]);
    expect(sent(broker)).toHaveLength(3);
  });

  test("at Alpaca rests with its stop attached, and its page follows it to the fill", async () => {
    const { account, later, card, ticketFor, countersign } = await signedIn(await alpacaDesk({ live: true, settings }));
    const id = await ticketFor({ ...BUY, limit: "99" });
    await countersign(id);
    expect(await card(id)).toMatchObject({ label: "Working", isUnderWay: true });
    account.prices.ACME = "98.50";
    await later();
    const {
      label,
      outcome: [{ items }],
    } = await card(id);
    expect([label, items.at(-1)]).toMatchObject(["Filled", { under: ["protective; working"] }]);
  });

  test("sends nothing from another origin, unverified, for another ticket, replayed, or by another key", async () => {
    const { desk, broker, phone, post, act, card, ticketFor, assertionOn } = await signedIn(
      await liveDesk({ settings }),
    );
    const [id, other] = [await ticketFor(), await ticketFor({ ...BUY, quantity: "1" })];
    const challenge = async () => (await act("challenge", { id, digest: (await card(id)).digest })).body;
    const usedUp = await assertionOn(id);
    await act("approve", { id: other, assertion: usedUp });
    const wrong = [
      usedUp,
      await assertionOn(id, { origin: `${TUNNEL}:8443` }),
      await assertionOn(id, { verified: false }),
      await assertionOn(other),
      phone.answer((await post("/passkey/challenge")).body),
      { ...authenticator(TUNNEL).answer(await challenge()), credentialId: phone.credentialId },
    ];
    for (const assertion of wrong)
      expect(outcome(await act("approve", { id, assertion }))).toEqual([403, "BAD_PASSKEY"]);
    expect(outcome(await post("/passkey/sign-in", await assertionOn(id)))).toEqual([403, "BAD_PASSKEY"]);
    expect(outcome(await act("challenge", { id, digest: (await card(other)).digest }))).toEqual([
      409,
      "TICKET_CHANGED",
    ]);
    const { ticket } = (await desk.journal.read()).orders.tickets[id];
    const consent = consentTo(phone, [{ ...ticket, quantity: "1" }]);
    await expect(approve(desk, { id, consent })).rejects.toMatchObject({ code: "BAD_PASSKEY" });
    expect([sent(broker), (await card(id)).label]).toEqual([[], "Awaiting your signature"]);
  });

  test("that is written into the journal with a removed key is not acted on", async () => {
    const made = await signedIn(await liveDesk({ settings, holdings: { BOLT: ["20", "40"] } }));
    const { desk, broker, phone, url, session, act, ticketFor, assertionOn, card } = made;
    const id = await ticketFor({ side: "sell", symbol: "BOLT", quantity: "20" });
    const assertion = await assertionOn(id);
    await removePasskey(desk, { id: "phone" });
    expect(outcome(await act("approve", { id, assertion }))).toEqual([401, "NOT_SIGNED_IN"]);
    expect((await apiClient({ url, token: session }).send("/api/status")).status).toBe(401);
    const consent = consentTo(phone, [(await desk.journal.read()).orders.tickets[id].ticket]);
    await expect(approve(desk, { id, consent })).rejects.toMatchObject({ code: "BAD_PASSKEY" });
    await desk.journal.transact(() => [{ type: "approval", ticketId: id, consent }]);
    await sync(desk, {});
    expect(sent(broker)).toEqual([]);
    expect(await card(id)).toMatchObject({
      label: "Lapsed unsent",
      outcome: [{ text: expect.stringContaining("does not bear") }],
    });
  });

  async function withBasket(at) {
    const files = { "strategies/mix.md": "---\nhold: { ACME: 70%, BOLT: 30% }\nrebalance: month\n---\n" };
    const made = await liveDesk({ settings, files, at });
    await setPlan(made.desk, { strategy: "mix" });
    await made.signAll();
    return { ...(await signedIn(made)), ...(await rebalance(made.desk, {})) };
  }

  test("covers exactly the basket that was shown", async () => {
    const { desk, broker, act, basket, tickets, assertionOn, countersign } = await withBasket();
    const assertion = await assertionOn(basket.id);
    await act("reject", { id: tickets[0].id });
    expect(outcome(await act("approve", { id: basket.id, assertion }))).toEqual([403, "BAD_PASSKEY"]);
    expect(sent(broker)).toEqual([]);
    expect((await countersign((await rebalance(desk, {})).basket.id)).status).toBe(200);
    expect(
      sent(broker)
        .map(({ symbol }) => symbol)
        .sort(),
    ).toEqual(["ACME", "BOLT"]);
  });

  test("that still waits for the open lapses when its passkey is removed", async () => {
    const { desk, broker, clock, basket, tickets, card, countersign } = await withBasket("2024-03-28T12:00:00.000Z");
    await countersign(basket.id);
    expect(await card(basket.id)).toMatchObject({ label: "Approved, not yet sent", isUnderWay: true });
    expect((await removePasskey(desk, { id: "phone" })).lapsed).toEqual(tickets.map(({ id }) => id));
    await clock.set("2024-03-28T15:00:00.000Z");
    await sync(desk, {});
    expect(sent(broker)).toEqual([]);
  });
});

describe("acting", () => {
  test("takes a sign-in of the last half hour, and no token", async () => {
    vi.useFakeTimers({ toFake: ["Date"] });
    onTestFinished(() => vi.useRealTimers());
    const { desk, url, token, dashboard, session, post, signIn } = await signedIn(await paperDesk());
    const { seq } = await desk.journal.read();
    const reads = async (token) => (await apiClient({ url, token }).send("/api/status")).status;
    const paths = ["challenge", "approve", "propose", "reject", "rebalance", "halt", "run", "deposit", "import"];
    for (const path of paths)
      for (const bearer of [undefined, token, dashboard.split("#token=")[1]])
        expect(outcome(await post(`/owner/${path}`, {}, bearer)), path).toEqual([401, "NOT_SIGNED_IN"]);
    for (const path of ["resume", "rules", "plan", "cancel"])
      expect((await post(`/owner/${path}`, {}, session)).status).toBe(404);
    expect(outcome(await post("/api/deposit", { amount: "5" }, session))).toEqual([403, "READ_ONLY"]);

    vi.setSystemTime(Date.now() + 30 * 60_000);
    expect([(await post("/owner/halt", {}, session)).status, await reads(session)]).toEqual([401, 200]);
    vi.setSystemTime(Date.now() + 12 * 3600_000);
    expect(await reads(session)).toBe(401);
    const next = (await signIn()).body.token;
    await post("/passkey/sign-out", {}, next);
    expect([await reads(next), (await desk.journal.read()).seq]).toEqual([401, seq]);
  });

  test("previews a statement and books it, but none that changes settings", async () => {
    const { desk, act } = await signedIn(await paperDesk({ broker: "manual" }));
    const upload = (file, text, commit) =>
      act("import", { file, base64: Buffer.from(text).toString("base64"), commit });
    const csv = "date,type,amount,currency\n2024-03-01,deposit,250,USD\n";
    expect((await upload("mine.csv", csv)).body.bookable).toBe("whole");
    expect((await status(desk, {})).cash).toEqual({ USD: "0" });
    await upload("mine.csv", csv, true);
    expect((await status(desk, {})).cash).toEqual({ USD: "250" });
    expect((await upload("mine.csv", csv)).body.bookable).toBeUndefined();

    const rules = await desk.store.read("rules.md");
    const strategy = "---\ntarget_allocation_stock: 0.7\ntarget_assets:\n- { symbol: ACME, target_pct: 0.2 }\n---";
    expect(outcome(await upload("strategy.md", strategy, true))).toEqual([409, "TERMINAL_ONLY"]);
    expect(await desk.store.read("rules.md")).toBe(rules);
    expect(outcome(await upload("big.csv", "x".repeat(10_500_000)))).toEqual([413, "BODY_TOO_LARGE"]);
  });

  test("says why a run could not start", async () => {
    const { act } = await signedIn(await paperDesk({ settings: { ...settings, analysts: "model" } }));
    expect((await act("run", { symbols: ["ACME"] })).body.error).toMatchObject({
      code: "RUN_FAILED",
      message: expect.stringContaining("needs a key"),
    });
  });
});

test("chat tells of a new passkey, and then links each ticket to its page", async () => {
  const made = await paperDesk();
  const { desk } = made;
  const before = await propose(desk, BUY);
  expect(await answer("/tickets", { desk })).not.toContain("https://");
  const { seq } = await desk.journal.read();
  const id = await (await signedIn(made)).ticketFor({ ...BUY, symbol: "BOLT", stop: "48" });
  const [added, offer] = (await journalNews(desk, seq)).notices.map(({ document }) => messageFor(desk, document));
  expect(added).toMatch(/^Added passkey (\w+) \(phone\).*not you.*passkey remove \1/s);
  expect(offer.split("\n")).toContain(`${TUNNEL}/#/ticket/${id}`);
  expect(await answer("/tickets", { desk })).toContain(`${TUNNEL}/#/ticket/${before.ticket.id}`);
});
