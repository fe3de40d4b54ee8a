import { execFile } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { memoryStore } from "../src/adapters/store/memory-store.ts";
import { createDesk } from "../src/create-desk.ts";
import { approve } from "../src/desk/orders/approve.ts";
import { signTicket } from "../src/desk/orders/consent.ts";
import { propose } from "../src/desk/orders/propose.ts";
import { reviewRules, signRules } from "../src/desk/signing/sign-rules.ts";
import { openDesk } from "../src/open-desk.ts";
import { cliEnv, tempDir } from "./support/cli.ts";
import { yes } from "./support/desk.ts";
import { liveDesk } from "./support/robinhood/desk.ts";

const BUY = { side: "buy", symbol: "ACME", quantity: "10", limit: "100", stop: "95" };

test("a broker that a program brings to a default desk is real money: it takes a signature, and gets its stop", async () => {
  const live = await liveDesk();
  const { broker, custodian, prices, config, clock } = live.desk;
  const ports = { store: memoryStore(), config, clock, prices };
  const { desk } = await createDesk({ ports: { ...ports, broker, custodian } }, { cash: "0" });
  expect((await propose(desk, BUY)).risk.findings).toMatchObject([{ code: "RULES_INVALID" }]);
  await signRules(desk, live.sign, (await reviewRules(desk)).files);
  const { ticket } = await propose(desk, BUY);
  await expect(yes(desk, ticket)).rejects.toMatchObject({ code: "SIGNATURE_NEEDED" });
  expect(live.account.orders).toEqual([]);
  const { orders } = await approve(desk, { id: ticket.id, consent: signTicket(live.sign, ticket) });
  expect(orders).toMatchObject([{ state: "filled" }, { type: "stop", quantity: "10", state: "working" }]);
  await expect(openDesk({ ports })).rejects.toMatchObject({ code: "WRONG_DESK" });
});

const ADAPTER = `
import { failed } from "../../../domain/errors.ts";
const reports = [];
const bought = () => reports.some(({ side }) => side === "buy");
export const connect = ({ clock }) => ({
  prices: { history: async () => { throw failed("NO_PRICES", "None."); }, quote: async (symbol) => ({ symbol, currency: "USD", price: "100", ask: null, previousClose: "100", day: "2024-03-28", calendar: "us", at: null, source: "made up" }) },
  broker: {
    account: async () => ({ id: "1234", buyingPower: "10000" }),
    review: async () => null,
    activity: async () => ({ orders: reports, events: [], more: false, problems: [] }),
    async place(order) {
      const fills = order.side === "buy" ? [{ id: order.id, at: clock.now(), quantity: "10", price: "100", fee: "0" }] : [];
      reports.push({ ...order, brokerId: order.id, clientId: order.id, fills, filled: fills[0] ? "10" : "0", state: fills[0] ? "filled" : "working" });
      return { outcome: "accepted", brokerId: order.id };
    },
  },
  custodian: {
    accountId: async () => "1234",
    statement: async () => ({ cash: bought() ? "9000" : "10000", buyingPower: "9000", holdings: bought() ? [{ symbol: "ACME", quantity: "10", averageCost: "100" }] : [] }),
  },
});`;

const PROGRAM = `
import * as lib from "./src/index.ts";
let time = Date.parse("2024-03-28T15:00:00Z");
const now = () => new Date(time).toISOString();
const ports = { store: lib.memoryStore(), config: lib.memoryStore(), afterChange: async () => {}, clock: { now, wall: now, pinned: false, sleep: async (wait) => { time += wait; } } };
const { desk } = await lib.createDesk({ ports }, { broker: "madeup" });
await lib.createOwnerKey(desk.config, "a long passphrase", 2);
const sign = await lib.unlockOwnerKey(desk.config, "a long passphrase");
await lib.signRules(desk, sign, (await lib.reviewRules(desk)).files);
const { ticket } = await lib.propose(desk, ${JSON.stringify(BUY)});
const unsigned = await lib.approve(desk, { id: ticket.id, consent: { method: "terminal" } }).catch(({ code }) => code);
const { orders } = await lib.approve(desk, { id: ticket.id, consent: lib.signTicket(sign, ticket) });
console.log(JSON.stringify({ unsigned, orders }));`;

test("a made-up venue, as one adapter's folder and one row, gets signatures and stops", async () => {
  const root = tempDir("venue");
  for (const name of ["src", "package.json"]) cpSync(name, join(root, name), { recursive: true });
  for (const name of ["node_modules", "templates"]) symlinkSync(resolve(name), join(root, name));
  mkdirSync(join(root, "src/adapters/brokers/madeup"));
  writeFileSync(join(root, "src/adapters/brokers/madeup/connect.ts"), ADAPTER);
  const table = join(root, "src/domain/trading/venue.ts");
  writeFileSync(table, readFileSync(table, "utf8").replace("  manual:", '  madeup: { adapter: "madeup" },\n$&'));
  writeFileSync(join(root, "program.ts"), PROGRAM);
  const { stdout } = await promisify(execFile)(process.execPath, ["--import=tsx", "program.ts"], {
    cwd: root,
    env: cliEnv(),
  });
  expect(JSON.parse(stdout)).toMatchObject({
    unsigned: "SIGNATURE_NEEDED",
    orders: [
      { side: "buy", state: "filled" },
      { type: "stop", stop: "95", quantity: "10", state: "working" },
    ],
  });
});
