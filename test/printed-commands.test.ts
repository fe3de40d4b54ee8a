import { execFile } from "node:child_process";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { Command } from "commander";
import { expect, onTestFinished, test } from "vitest";
import { answer } from "../src/connectors/chat/answer.ts";
import { startServer } from "../src/connectors/http/server.ts";
import { recordOpening } from "../src/desk/books/holdings.ts";
import { setSetting } from "../src/desk/setup/config.ts";
import { REPORTS } from "../src/documents/reports.ts";
import { ENGLISH } from "../src/domain/words/english.ts";
import { deskSource } from "../src/open-desk.ts";
import { COMMANDS } from "../src/program/commands.ts";
import { apiClient } from "./support/api-client.ts";
import { cli, cliEnv, cliPath, tempDir } from "./support/cli.ts";
import { mcpProcess } from "./support/mcp.ts";
import { tradingDesk } from "./support/served.ts";

const sources = readdirSync("src", { recursive: true })
  .filter((file) => /(?<!\.test)\.ts$/.test(file))
  .map((file) => [file, readFileSync(join("src", file), "utf8")]);

test("every command in a message or a next step exists, with its flags", async () => {
  const program = new Command("countersign");
  for (const [, , load] of COMMANDS) (await load()).register(program);
  const inMessages = Object.values(ENGLISH).flatMap((message) => [...message.matchAll(/<run>(.*?)<\/run>/g)]);
  const inSteps = sources
    .filter(([file]) => file.startsWith("documents"))
    .flatMap(([, text]) => [...text.matchAll(/nextStep\(.*, ["`](.*?)["`]\)/g)]);
  const wrong = [...inMessages, ...inSteps].flatMap(([, line]) => {
    const [name, second, ...rest] = line.split(" ");
    const named = (parent, word) => parent?.commands.find((command) => command.name() === word);
    const command = named(named(program, name), second) ?? named(program, name);
    if (/^\$?\{/.test(name) || (name === "record" && /^\$?\{/.test(second))) return [];
    const known = ["--help", ...(command?.options.map(({ long }) => long) ?? [])];
    return command && [second, ...rest].every((word) => !word?.startsWith("--") || known.includes(word)) ? [] : line;
  });
  expect([inMessages.length > 40, inSteps.length > 10, wrong]).toEqual([true, true, []]);
});

const stringsIn = (value) =>
  typeof value === "object" && value ? Object.values(value).flatMap(stringsIn) : String(value);

/** The commands in some output, where a terminal may have wrapped one. */
const commandsIn = (output) =>
  stringsIn(output).flatMap((text) => text.match(/(?<=")countersign [^"]+|(?<!")countersign [a-z].*/g) ?? []);

test("on a past date, from another folder, what every connector prints works when pasted", async () => {
  const cwd = tempDir();
  const made = await tradingDesk();
  const dir = join(cwd, "Sam's desk");
  cpSync(made.dir, dir, { recursive: true });
  const where = { dir, asOf: "2024-03-27", prices: join(dir, "prices") };
  const flags = ["--desk", "Sam's desk", "--as-of", where.asOf, "--prices", "Sam's desk/prices"];
  const run = async (...words) => {
    const { stdout, stderr } = await cli([...words, ...flags], { cwd });
    return words.includes("--json") ? JSON.parse(stdout) : stdout + stderr;
  };
  const source = deskSource(where);
  await recordOpening(await source(), { symbol: "ACME", quantity: "30", price: "50" });
  await setSetting(await source(), { key: "schedule.jobs.stops", value: "sync every 5 minutes" });

  const server = await startServer({ where, port: 0 });
  onTestFinished(server.close);
  const { send } = apiClient(server);
  const { call } = await mcpProcess(["--desk", dir, "--as-of", where.asOf, "--prices", where.prices]);
  const names = Object.keys(REPORTS).filter((name) => name !== "facts");
  const each = (ask) => Promise.all(names.map(ask));
  const printed = {
    terminal: [
      await run("protect", "ACME", "--stop", "60"),
      await run("status"),
      await run("jobs", "--json"),
      await run("jobs", "run", "nope"),
    ],
    mcp: await each((name) => call(name).catch(() => "")),
    http: await each(async (name) => [(await send(`/api/${name}`)).body, (await send(`/api/documents/${name}`)).body]),
    chat: await each(async (name) => answer(`/${name}`, { desk: await source() })),
  };

  for (const [connector, output] of Object.entries(printed)) {
    const commands = commandsIn(output);
    expect(
      commands.filter((command) => !/--as-of 2024-03-27 --prices .+ --desk .+$/.test(command)),
      connector,
    ).toEqual([]);
    const pasted = commands.find((command) => command.includes("--stop PRICE")).replace("PRICE", "61");
    const script = `countersign() { "${process.execPath}" "${cliPath()}" "$@"; }\n${pasted} --json`;
    const { stdout } = await promisify(execFile)("sh", ["-c", script], {
      cwd: connector === "terminal" ? cwd : "/",
      env: cliEnv(),
    });
    expect(JSON.parse(stdout).ticket, connector).toMatchObject({
      stop: "61",
      createdAt: expect.stringContaining("2024-03-27"),
    });
  }
});
