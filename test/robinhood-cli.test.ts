import { once } from "node:events";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { dec } from "../src/domain/money/decimal.ts";
import { cli, preloading, startCli, tempDir } from "./support/cli.ts";
import { always, calmMarket } from "./support/committee.ts";
import { DISCLOSURE } from "./support/robinhood/account-tools.ts";
import { MORNING, PASSPHRASE, standIn } from "./support/robinhood/desk.ts";
import { atTerminal, noTerminal } from "./support/terminal.ts";

const PATIENT = { timeout: 120_000 };

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .map((name) => join(folder, name))
    .filter((path) => statSync(path).isFile());

/** A new owner's machine on a Thursday morning. `shown` collects all that any command prints, stack traces included. */
async function owner() {
  let shift = Date.parse(MORNING) - Date.now();
  const server = await standIn({ now: () => new Date(Date.now() + shift).toISOString(), market: calmMarket("ACME") });
  const [cwd, home, shown] = [tempDir("live"), tempDir("home"), []];
  const place = () => ({
    cwd,
    env: {
      COUNTERSIGN_HOME: home,
      COUNTERSIGN_DEBUG: "1",
      NODE_OPTIONS: preloading("shifted-clock.mjs"),
      TEST_CLOCK_SHIFT_MS: `${shift}`,
    },
  });
  const kept = (result) => shown[shown.push(result) - 1];

  async function login() {
    const child = startCli(["login"], place());
    const result = kept({ stdout: "", stderr: "" });
    child.stdout.on("data", (text) => Object.assign(result, { stdout: result.stdout + text }));
    child.stderr.on("data", (text) => {
      result.stderr += text;
      const [address] = /^http:\S+$/m.exec(text) ?? [];
      if (address) fetch(address).catch(() => {});
    });
    return { status: (await once(child, "close"))[0], ...result };
  }

  return {
    server,
    cwd,
    home,
    shown,
    login,
    run: (...args) => cli(args, place()).then(kept),
    type: (args, ...answers) => atTerminal(args, answers, place()).then(kept),
    wait(minutes) {
      shift += minutes * 60_000;
    },
  };
}

test.skipIf(noTerminal)("from login to a stop-out, through the CLI", { timeout: 600_000 }, async () => {
  const { server, cwd, home, shown, login, run, type, wait } = await owner();
  const { account, oauth } = server;
  const stops = () => account.orders.filter((order) => order.stop_price && order.state === "confirmed");

  await run("init", "--broker", "robinhood");
  await run("config", "set", "broker.url", server.url);
  for (const [name, text] of Object.entries(always())) writeFileSync(join(cwd, name), text);
  expect(await login()).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/account ••••0077.*Largest buy +1,500.00 USD.*not signed/s),
  });
  expect(await type(["rules", "sign"], ["New passphrase", PASSPHRASE], ["The same again", PASSPHRASE])).toMatchObject({
    status: 0,
    screen: expect.stringMatching(/strategies\/always.md: added.*about to sign.*Your rules are signed/s),
  });

  const [{ id, quantity, stop, limit }] = (await run("run", "ACME", "--json")).json.tickets;
  expect(await run("approve", id, "--yes", "--json")).toMatchObject({
    status: 3,
    json: { error: { code: "SIGNATURE_NEEDED" } },
  });
  expect(await run("approve", id)).toMatchObject({ status: 3, stderr: expect.stringContaining("typed at a terminal") });
  const mistyped = await type(["approve", id], ["Passphrase", "not the right one"]);
  expect(mistyped).toMatchObject({ status: 3, screen: expect.stringContaining("not your passphrase") });
  expect(server.called("place_equity_order")).toEqual([]);

  // Three shares fill at once, and the rest as soon as those have their stop.
  account.autoFill = false;
  const thenFill = (shares) => (place) => {
    const reply = place();
    account.fill(account.orders[0], shares);
    return reply;
  };
  server.script("place_equity_order", thenFill("3"));
  server.script("place_equity_order", thenFill(undefined));
  const approved = await type(["approve", id], ["Passphrase", PASSPHRASE]);
  expect([approved.status, approved.screen]).toEqual([0, expect.stringContaining(DISCLOSURE)]);
  expect(server.called("place_equity_order")).toMatchObject([
    { side: "buy", quantity, limit_price: limit },
    { type: "stop_market", quantity: "3", stop_price: stop },
    { type: "stop_market", quantity, stop_price: stop },
  ]);
  expect(stops()).toMatchObject([{ quantity }]);

  // The refresh is not answered until both processes have been refused.
  oauth.expire();
  oauth.beforeRefresh = () => expect.poll(() => server.unauthorized, PATIENT).toBeGreaterThanOrEqual(2);
  const [status, watch] = await Promise.all([run("status", "--json"), run("watch", "add", "ACME")]);
  expect([watch.status, oauth.refreshes]).toEqual([0, { granted: 1, refused: 0 }]);
  expect(status.json).toMatchObject({ warnings: [], positions: [{ symbol: "ACME", quantity, stop }] });

  const [bought, gap] = [account.price("ACME"), dec(stop).minus(1).toFixed(2)];
  Object.assign(account, { autoFill: true, prices: { ACME: gap } }).advance();
  account.credit("250");
  wait(3);
  expect((await run("sync", "--json")).json.booked).toMatchObject([
    { type: "trade", side: "sell", quantity, stopOut: true },
    { type: "deposit", amount: "250" },
  ]);
  expect((await run("status", "--json")).json).toMatchObject({
    positions: [],
    cash: { USD: `${account.cash}` },
    realizedGain: `${dec(gap).minus(bought).times(quantity)}`,
  });
  const again = await run("propose", "buy", "ACME", "1", "--stop", dec(gap).minus(1).toFixed(2), "--json");
  expect(again.json.risk.findings).toMatchObject([{ code: "COOLDOWN" }]);

  oauth.revoke();
  expect(await run("sync")).toMatchObject({ status: 1, stderr: expect.stringContaining('Run "countersign login"') });
  const holdsSecret = (text) => [...oauth.secrets, PASSPHRASE].some((secret) => text.includes(secret));
  const leaks = (folder) => filesIn(folder).filter((path) => holdsSecret(readFileSync(path, "utf8")));
  expect([leaks(cwd), holdsSecret(JSON.stringify(shown))]).toEqual([[], false]);
  expect(leaks(home).map((path) => statSync(path).mode & 0o777)).toEqual([0o600]);
  expect([(await run("logout", "--json")).json, leaks(home)]).toEqual([{ loggedOut: true }, []]);
});
