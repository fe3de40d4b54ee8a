import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { beforeAll, describe, expect, test } from "vitest";
import { cliEnv, IS_BUILT, tempDir } from "./support/cli.ts";

const SLOW = 600_000;
const exec = async (file, args, cwd, env = process.env) => (await promisify(execFile)(file, args, { cwd, env })).stdout;
const npm = (cwd, ...args) => exec("npm", [...args, "--no-audit", "--no-fund", "--prefer-offline"], cwd);

let tarball = "";
let packed = [];

// Packing builds in place, so it is done in a copy, which takes the build if there is a fresh one.
beforeAll(async () => {
  const copy = tempDir("pack");
  cpSync(".", copy, { recursive: true, filter: (path) => !/(^|\/)(node_modules|dist|\.git)$/.test(path) });
  symlinkSync(resolve("node_modules"), join(copy, "node_modules"));
  if (IS_BUILT) cpSync("dist", join(copy, "dist"), { recursive: true });
  const [{ filename, files: listed }] = JSON.parse(await npm(copy, "pack", "--json", `--ignore-scripts=${IS_BUILT}`));
  tarball = join(copy, filename);
  packed = listed.map(({ path }) => path);
}, SLOW);

async function installLocally(source) {
  const home = tempDir("project");
  writeFileSync(join(home, "package.json"), '{"type": "module"}');
  await npm(home, "install", source);
  return { home, bin: join(home, "node_modules/.bin/countersign") };
}

async function installGlobally(...source) {
  const home = tempDir("prefix");
  await npm(home, "install", "--global", "--prefix", home, ...source);
  return { home, bin: join(home, "bin/countersign") };
}

async function liveIn({ bin }) {
  const cwd = tempDir("my money 投资");
  const env = cliEnv();
  const run = async (...args) => JSON.parse(await exec(bin, [...args, "--json"], cwd, env));
  expect(await exec(bin, ["demo"], cwd, env)).toContain("BUY 147 ACME");
  const prices = join(cwd, "countersign-demo/prices");
  cpSync(join(prices, "HAVEN.csv"), join(prices, "AGG.csv"));
  await run("init", "desk", "--plan", "sixty-forty", "--share", "80%", "--prices", prices, "--as-of", "2025-06-12");
  const onDesk = (...args) => run(...args, "--desk", "desk", "--as-of", "2025-06-12");
  await onDesk("approve", (await onDesk("run")).tickets[0].basket, "--yes");
  expect((await onDesk("status")).positions).toMatchObject([{ symbol: "AGG" }, { symbol: "SPY" }]);
  expect((await onDesk("brief")).events.filter(({ kind }) => kind === "fill")).toHaveLength(2);
  expect((await onDesk("risk")).beta).toBeGreaterThan(0.4);
  expect((await onDesk("run", "ACME")).tickets).toMatchObject([{ symbol: "ACME", side: "buy" }]);

  const server = spawn(bin, ["serve", "--port", "0", "--desk", "countersign-demo"], { cwd, env });
  try {
    const { url, token } = JSON.parse((await once(server.stdout, "data"))[0]);
    const [, script] = /src="\.?(\/assets\/[^"]+\.js)"/.exec(await (await fetch(url)).text());
    expect((await fetch(url + script)).status).toBe(200);
    const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
    const started = await (await fetch(`${url}/api/committee/run`, { method: "POST", headers, body: "{}" })).json();
    const task = async () => (await fetch(url + started.poll_url, { headers })).json();
    await expect.poll(task, { timeout: 60_000 }).toMatchObject({ status: "done" });
  } finally {
    server.kill();
  }

  const client = new Client({ name: "test", version: "1" });
  await client.connect(new StdioClientTransport({ command: bin, args: ["mcp", "--desk", "desk"], cwd, env }));
  const { tools } = await client.listTools().finally(() => client.close());
  expect(tools.map(({ name }) => name)).toContain("place_order");
}

test("the package holds the build, the templates and the manual, and no tests or toolchains", () => {
  expect([...new Set(packed.map((path) => path.split("/")[0]))].sort()).toEqual([
    "LICENSE",
    "README.md",
    "dist",
    "docs",
    "package.json",
    "templates",
  ]);
  expect(packed.filter((path) => /\.test\.|\.map$/.test(path))).toEqual([]);
});

test(
  "installed from its tarball, it runs demo, init, run, serve and mcp, and its library is typed",
  async () => {
    const installed = await installLocally(tarball);
    await liveIn(installed);

    const { home } = installed;
    const program = `import { createDesk, deposit, status } from "countersign";
      const { desk } = await createDesk({ dir: "library-desk" }, { cash: "10" });
      await deposit(desk, { amount: "0.1" });
      const { equity } = await status(desk, {});
      // @ts-expect-error money is a string
      equity?.toFixed;
      console.log(equity);`;
    writeFileSync(join(home, "program.ts"), program);
    const flags = ["--strict", "--skipLibCheck", "--module", "nodenext", "program.ts"];
    await exec(resolve("node_modules/.bin/tsc"), flags, home);
    expect(await exec(process.execPath, ["program.js"], home, cliEnv())).toBe("10.1\n");
  },
  SLOW,
);

// A git install builds the last commit from nothing, which takes minutes.
describe.skipIf(!process.env.COUNTERSIGN_TEST_INSTALLS)("every other way to install it", () => {
  const repository = `git+${pathToFileURL(resolve("."))}`;
  test("the tarball, globally", async () => liveIn(await installGlobally(tarball)), SLOW);
  test("a git URL", async () => liveIn(await installLocally(repository)), SLOW);
  test(
    "a git URL, globally, which says when it lacks the flag that npm needs",
    async () => {
      await expect(installGlobally(repository)).rejects.toThrow("npm needs --install-links");
      await liveIn(await installGlobally(repository, "--install-links"));
    },
    SLOW,
  );
});
