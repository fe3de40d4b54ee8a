import { once } from "node:events";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { answer } from "../src/connectors/chat/answer.ts";
import { status } from "../src/desk/account/status.ts";
import { alerts } from "../src/desk/alerts/alerts.ts";
import { propose } from "../src/desk/orders/propose.ts";
import { enrol } from "../src/desk/passkeys/enrolment.ts";
import { removePasskey } from "../src/desk/passkeys/passkeys.ts";
import { buildDashboard, launchBrowser, seriousFindings } from "./support/browser.ts";
import { cli, startCli } from "./support/cli.ts";
import { calmMarket } from "./support/committee.ts";
import { testDesk } from "./support/desk.ts";
import { phoneIn, tunnelTo } from "./support/phone.ts";
import { liveDesk } from "./support/robinhood/desk.ts";
import { serveDesk, serverHere, tradingDesk, until } from "./support/served.ts";

// A browser is slow on a busy machine.
vi.setConfig({ testTimeout: 400_000 });

let browser: Awaited<ReturnType<typeof launchBrowser>>;
let assets: string;
beforeAll(async () => {
  assets = buildDashboard();
  browser = await launchBrowser();
});
afterAll(() => browser?.close());

const APPROVE = "Approve with your passkey";

const shows = (page, words) => until(async () => expect(await page.getByRole("main").innerText()).toMatch(words));
const linkInChat = async (desk) => /^https?:\S+$/m.exec(await answer("/tickets", { desk }))[0];

async function enrolled(desk, origin, sign = null) {
  const phone = await phoneIn(browser);
  const isOwn = (id) => shows(phone.page, id).then(() => true);
  const show = (link) => phone.page.goto(link).then(() => phone.tap("Make a passkey"));
  await enrol(desk, { name: "phone", origin, sign, show, isOwn });
  await phone.tap("Sign in with it");
  await phone.page.getByRole("navigation", { name: "Pages" }).waitFor();
  return phone;
}

test("on paper, from the terminal's link to a fill and its stop, and no further once it is removed", async () => {
  const desk = await tradingDesk();
  const { dir } = desk;
  const { page, tap } = await phoneIn(browser);
  await serveDesk(dir);
  const adding = startCli(["passkey", "add", "--desk", dir]);
  onTestFinished(() => adding.kill());
  const [added, said] = [once(adding, "close"), []];
  adding.stderr.on("data", (text) => said.push(text));
  await page.goto(await until(() => /^http:\/\/localhost\S+$/m.exec(said.join(""))[0]));
  await tap("Make a passkey");
  expect((await added)[0]).toBe(0);
  const [{ id: passkey }] = (await cli(["passkey", "list", "--json", "--desk", dir])).json.passkeys;
  await shows(page, passkey);
  expect(await seriousFindings(page)).toEqual([]);

  const { ticket } = await propose(desk, { side: "buy", symbol: "ACME", quantity: "10", stop: "5%" });
  await page.goto(await linkInChat(desk));
  await tap("Sign in with your passkey");
  await shows(page, new RegExp(`Awaiting your signature.*${ticket.id}.*${APPROVE}`, "s"));
  expect(await seriousFindings(page)).toEqual([]);
  await tap(APPROVE);
  await shows(page, new RegExp(`Filled 10 at .*stop at ${ticket.stop} under 10 ACME\\s+protective; working`, "si"));
  expect(await status(desk, {})).toMatchObject({ positions: [{ quantity: "10", stop: ticket.stop }], unprotected: [] });

  expect((await cli(["passkey", "remove", passkey, "--desk", dir])).status).toBe(0);
  await shows(page, "This desk is private");
  await tap("Sign in with your passkey");
  await shows(page, "This desk has no passkey for");
});

test("at a broker, through a tunnel, only a true approval is sent", async () => {
  const { desk, sign, server: broker, ticketFor } = await liveDesk({ settings: { "serve.hosts": "tunnel.test" } });
  const { url } = await serverHere(desk, { assets });
  const origin = await tunnelTo(url);
  const { page, tap, fingerprintFits } = await enrolled(desk, origin, sign);
  const sent = () => broker.called("place_equity_order");
  const ticket = await ticketFor("buy", "ACME", "10", { stop: "95" });
  await page.goto(await linkInChat(desk));
  const other = await ticketFor("buy", "ACME", "14", { stop: "95" });

  await fingerprintFits(false);
  await tap(APPROVE);
  await shows(page, "did not recognise you");
  await fingerprintFits(true);

  // Changes an approval on its way, and gives the refusal that the page then shows.
  async function instead(change) {
    await page.route(
      "**/owner/approve",
      async (route) => {
        const body = await change(route.request().postDataJSON());
        await route.continue({ postData: JSON.stringify(body) });
      },
      { times: 1 },
    );
    const [reply] = await Promise.all([page.waitForResponse("**/owner/approve"), tap(APPROVE)]);
    const refusal = (await reply.json()).error.message;
    await shows(page, refusal);
    return refusal;
  }
  const seen = [];
  expect(await instead((body) => seen.push(body) && { ...body, id: other.id })).toMatch(
    "No passkey of this desk signed",
  );
  expect(await instead(() => seen[0])).toMatch("used before");

  // A passkey is offered to every port of its host, so only the server can tell another origin.
  const elsewhere = await tunnelTo(url);
  const challenge = await page.evaluate(async (id) => {
    const headers = { Authorization: `Bearer ${JSON.parse(localStorage["countersign-session"]).token}` };
    const { digest } = await (await fetch(`/api/documents/tickets/${id}`, { headers })).json();
    return (await fetch("/owner/challenge", { method: "POST", headers, body: JSON.stringify({ id, digest }) })).json();
  }, ticket.id);
  await page.goto(`${elsewhere}/api/health`);
  const { id: credentialId, response } = await page.evaluate(async (options) => {
    const publicKey = PublicKeyCredential.parseRequestOptionsFromJSON(options);
    return (await navigator.credentials.get({ publicKey })).toJSON();
  }, challenge.options);
  await page.goto(`${origin}/#/ticket/${ticket.id}`);
  const { userHandle: _, ...signed } = response;
  const assertion = { ...signed, credentialId, nonce: challenge.nonce };
  expect(await instead((body) => ({ ...body, assertion }))).toMatch("at its own address");
  expect(sent()).toEqual([]);

  await tap(APPROVE);
  await shows(page, /is approved.*Filled 10 at 100.*stop at 95 under 10 ACME\s+protective; working/s);
  expect(await seriousFindings(page)).toEqual([]);
  expect(sent()).toMatchObject([{ side: "buy", quantity: "10" }, { type: "stop_market" }]);

  await page.goto(`${origin}/#/ticket/${other.id}`);
  await page.route("**/owner/approve", (route) => removePasskey(desk, { id: "phone" }).then(() => route.continue()));
  await tap(APPROVE);
  await shows(page, "This desk is private");
  expect(sent()).toHaveLength(2);
});

test("signed in, the owner runs the desk from its forms", async () => {
  const files = { "strategies/mix.md": "---\nhold: { ACME: 100% }\nrebalance: month\n---\n" };
  const { desk } = await testDesk({ market: calmMarket("ACME"), broker: "manual", plan: "mix", files });
  const origin = (await serverHere(desk, { assets })).url.replace("127.0.0.1", "localhost");
  const { page, tap } = await enrolled(desk, origin);
  async function send(form, fields, button) {
    await page.goto(`${origin}/#/act/${form}`);
    for (const [label, text] of Object.entries(fields)) await page.getByLabel(label).fill(text);
    await tap(button);
  }

  // The first reply is lost after the entry was booked.
  await page.route("**/owner/deposit", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await send("record/deposit", { Amount: "9000" }, "Book it");
  await shows(page, "It may have done this");
  await tap("Book it");
  await shows(page, /already.*9,000/is);

  await page.goto(`${origin}/#/act/import`);
  const buffer = Buffer.from("date,type,amount,currency\n2024-03-01,deposit,1000,USD\n");
  await page.getByLabel("Drop a statement").setInputFiles({ name: "mine.csv", mimeType: "text/csv", buffer });
  await tap("Preview");
  await shows(page, /1,000.*Nothing is booked yet/s);
  expect(await seriousFindings(page)).toEqual([]);
  await tap("Book it");
  await shows(page, "import --undo");
  expect((await status(desk, {})).cash).toEqual({ USD: "10000" });

  await send("propose", { Symbol: "acme", "How much": "lots" }, "Get a ticket");
  await shows(page, /Stopped.*"lots"/s);
  await send("propose", { "How much": "2", Stop: "5%" }, "Get a ticket");
  await tap("Reject");
  await shows(page, "Rejected by you");

  await send("rebalance", {}, "Get a basket");
  await tap(APPROVE);
  await page.getByRole("link", { name: "Record the fill of ACME" }).tap();
  await page.getByLabel("Price").fill("80");
  expect(await seriousFindings(page)).toEqual([]);
  await tap("Book it");
  await shows(page, /Bought .*ACME/i);
  await page.goBack();
  await shows(page, /What became of it\s+Filled/);

  await send("alert", { Symbol: "ACME", Condition: "close < 50" }, "Set it");
  await until(async () => expect((await alerts(desk, {})).alerts).toMatchObject([{ condition: "close < 50" }]));
  await send("run", { Symbols: "acme" }, "Start");
  await page.waitForURL(/#\/runs\/\S+/);
  await send("halt", { Why: "On holiday" }, "Halt all buying");
  await shows(page, "countersign resume");
  expect((await status(desk, {})).halted).toMatch("On holiday");

  await page.goto(`${origin}/#/act`);
  await tap("Sign out");
  await shows(page, "This desk is private");
});

test("a wrong link says that it was refused, and the good token stays", async () => {
  const { url, dashboard } = await serverHere((await testDesk()).desk, { assets });
  const { page } = await phoneIn(browser);
  await page.goto(`${url}/#token=`);
  await shows(page, /That link was refused.*This desk is private/s);
  await page.goto(dashboard);
  await page.getByText("Paper money", { exact: true }).waitFor();
  expect(await page.getByRole("main").innerText()).not.toContain("refused");
  await page.goto(dashboard.slice(0, -1));
  await shows(page, /That link was refused.*keeps the access/s);
  await page.reload();
  await page.getByText("Paper money", { exact: true }).waitFor();
  expect(page.url()).not.toContain("token");
});
