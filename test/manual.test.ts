import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Command } from "commander";
import { expect, test } from "vitest";
import { COMMANDS } from "../src/program/commands.ts";
import { randomBars } from "./support/bars.ts";
import { cli, startCli, tempDir } from "./support/cli.ts";
import { chartOf, serveCharts } from "./support/yahoo-charts.ts";

const PAGES = ["README.md", ...readdirSync("docs").flatMap((name) => (name.endsWith(".md") ? [`docs/${name}`] : []))];
const textOf = (page) => readFileSync(page, "utf8");

/** Each `sh` block of a page, as the words of its lines. */
const blocksOf = (page) =>
  [...textOf(page).matchAll(/^```sh\n(.*?)^```/gms)].map(([, block]) =>
    block
      .trim()
      .split("\n")
      .map((line) =>
        [...line.replace(/\s+#.*/, "").matchAll(/"([^"]*)"|\S+/g)].map(([word, quoted]) => quoted ?? word),
      ),
  );

async function allCommands() {
  const program = new Command("countersign");
  for (const [, , load] of COMMANDS) (await load()).register(program);
  return program;
}

test.each(blocksOf("README.md").map((lines) => [lines[0].join(" "), lines]))(
  "the README's commands work, from %s on",
  async (_, lines) => {
    const end = new Date().toISOString().slice(0, 10);
    const chart = (symbol) =>
      chartOf(randomBars({ seed: symbol.charCodeAt(1), end }), symbol.endsWith(".AX") ? { currency: "AUD" } : {});
    await serveCharts(new Proxy({}, { get: (_, name) => (/^[A-Z^]/.test(name) ? chart(name) : undefined) }));
    let cwd = tempDir();
    writeFileSync(join(cwd, "breakout.md"), /^```yaml\n(.*?)^```/ms.exec(textOf("README.md"))[1]);
    for (const [program, ...args] of lines) {
      if (program === "cd") cwd = join(cwd, args[0]);
      else if (args[0] === "serve") {
        const server = startCli([...args, "--port", "0"], { cwd });
        const { url } = JSON.parse((await once(server.stdout, "data"))[0]);
        const health = await fetch(`${url}/api/health`).finally(() => server.kill());
        expect([health.status, (await once(server, "close"))[0]]).toEqual([200, 0]);
      } else {
        if (args[1] === "ID")
          args.splice(1, 1, (await cli(["tickets", "--json"], { cwd })).json.tickets[0].basket, "--yes");
        const { status, stdout, stderr } = await cli(args, { cwd });
        expect({ program, status, said: stdout !== "" }, stdout + stderr).toEqual({
          program: "countersign",
          status: 0,
          said: true,
        });
      }
    }
  },
);

test("every command and flag that the manual shows exists", async () => {
  const program = await allCommands();
  const shown = PAGES.flatMap(blocksOf).flat();
  for (const [, ...words] of shown.filter(([name]) => name === "countersign")) {
    const named = (parent, word) => parent?.commands.find((command) => command.name() === word);
    const command = named(named(program, words[0]), words[1]) ?? named(program, words[0]);
    expect(command, words.join(" ")).toBeDefined();
    const known = ["--desk", "--json", "--as-of", "--prices", "--help", ...command.options.map(({ long }) => long)];
    expect(words.filter((word) => word.startsWith("--") && !known.includes(word))).toEqual([]);
  }
});

test("every --help has an example", async () => {
  const below = (command) => command.commands.flatMap((child) => [child, ...below(child)]);
  const lacking = below(await allCommands()).filter((command) => {
    let help = "";
    command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
    return !/Example:\n {2}countersign /.test(help);
  });
  expect(lacking.map((command) => command.name())).toEqual([]);
});

test.each(PAGES)("the links of %s lead somewhere", (page) => {
  const anchorsOf = (path) =>
    [...textOf(path).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const links = [...textOf(page).matchAll(/(?:\]\(|src=")(?!https?:)([^)"#]*)#?([^)"]*)/g)];
  const broken = links.filter(([, file, anchor]) => {
    const path = file ? join(dirname(page), file) : page;
    return !existsSync(path) || (anchor && !anchorsOf(path).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});
