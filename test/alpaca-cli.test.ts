import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { isWorking } from "./support/alpaca/brokerage.ts";
import { alpacaServer } from "./support/alpaca/server.ts";
import { KEYS } from "./support/alpaca/wire.ts";
import { cli, preloading, tempDir } from "./support/cli.ts";
import { flatMarket, MORNING } from "./support/owner.ts";

test("a paper desk is made, logs in and trades from a terminal, and no key is shown or kept in the desk", async () => {
  const shift = Date.parse(MORNING) - Date.now();
  const now = () => new Date(Date.now() + shift).toISOString();
  const { url, account } = await alpacaServer({ now, market: flatMarket({ F: 12, SPY: 500 }), cash: "100000" });
  const [cwd, shown] = [tempDir("trial"), []];
  const env = {
    COUNTERSIGN_HOME: tempDir("home"),
    COUNTERSIGN_ALPACA_URL: url,
    NODE_OPTIONS: preloading("shifted-clock.mjs"),
    TEST_CLOCK_SHIFT_MS: `${shift}`,
  };
  async function run(line, more) {
    const { status, stdout, stderr } = await cli(line.split(" "), { cwd, env: { ...env, ...more } });
    shown.push(stdout, stderr);

    expect(status, stderr).toBe(0);
    return stdout;
  }
  const trade = async (terms) => run(`approve ${/approve (\w{8})/.exec(await run(`propose ${terms}`))[1]} --yes`);
  const open = () =>
    account.orders.filter(isWorking).map(({ side, qty, type, status }) => `${side} ${qty} ${type} ${status}`);

  expect(await run("init --broker alpaca")).toContain("pretend money");
  await run(`config set broker.url ${url}`);
  await run("login", { APCA_API_KEY_ID: KEYS.id, APCA_API_SECRET_KEY: KEYS.secret });
  await trade("buy F 2 --stop 8%");
  expect(open()).toEqual(["sell 2 stop new"]);
  expect(shown.join() + readFileSync(join(cwd, "journal.jsonl"), "utf8")).not.toContain(KEYS.secret);
});
