// Bundles the CLI and the library entry. `--out DIR` builds elsewhere, as the tests do,
// and then leaves the dashboard out unless `--dashboard` asks for it.
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { build } from "rolldown";
import { viteDynamicImportVarsPlugin, viteImportGlobPlugin } from "rolldown/experimental";

const root = resolve(import.meta.dirname, "..");
const { values } = parseArgs({ options: { out: { type: "string" }, dashboard: { type: "boolean" } } });
const out = resolve(values.out ?? join(root, "dist"));
const { dependencies } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));

// What every command loads is bundled: resolving its hundreds of small files would double start-up.
const bundled = [
  "@ai-sdk/anthropic",
  "@ai-sdk/openai-compatible",
  "@ai-sdk/provider",
  "commander",
  "d3-scale",
  "d3-shape",
  "decimal.js",
  "env-paths",
  "intl-messageformat",
  "jsep",
  "luxon",
  "mdast-util-from-markdown",
  "mdast-util-gfm",
  "micromark-extension-gfm",
  "papaparse",
  "yaml",
  "zod",
];
const installed = Object.keys(dependencies).filter((name) => !bundled.includes(name));

// Importing one of these loads all that it can reach, such as Web Crypto and streams. Asking for it loads only itself.
const lazyBuiltins = {
  name: "lazy-builtins",
  resolveId: (id) => (/^node:(crypto|fs|fs\/promises|os|process|util|zlib)$/.test(id) ? `\0${id}.cjs` : null),
  load: (id) =>
    id.startsWith("\0node:") ? `module.exports = globalThis.process.getBuiltinModule("${id.slice(1, -4)}")` : null,
};

// One letter outside ASCII makes Node decode and keep a whole file at two bytes a letter.
const asciiOnly = {
  name: "ascii-only",
  generateBundle(_, bundle) {
    for (const chunk of Object.values(bundle))
      chunk.code = chunk.code.replace(
        /[^\0-\x7f]/g,
        (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`,
      );
  },
};

rmSync(out, { recursive: true, force: true });
await build({
  cwd: root,
  input: {
    cli: "src/program/main.ts",
    index: "src/index.ts",
    "run-thread": "src/connectors/http/committee/run-thread.ts",
    "read-thread": "src/connectors/http/reading/read-thread.ts",
    "drill-thread": "src/drill/drill-thread.ts",
  },
  platform: "node",
  checks: { ineffectiveDynamicImport: false },
  external: (id) => installed.some((name) => id === name || id.startsWith(`${name}/`)),
  // The last two find each broker's adapter by its folder.
  plugins: [lazyBuiltins, asciiOnly, viteDynamicImportVarsPlugin(), viteImportGlobPlugin({ root })],
  // Its ES modules can be pruned, and its CommonJS cannot.
  resolve: { alias: { yaml: join(root, "node_modules/yaml/browser/index.js") } },
  output: {
    dir: out,
    format: "esm",
    chunkFileNames: "[name]-[hash].js",
    // Finding and parsing files is half of a short command's time.
    minify: !process.env.COUNTERSIGN_DEBUG,
    codeSplitting: {
      groups: [
        // All that `status` loads, which most commands need too.
        {
          name: "open-desk",
          test: /src.(open-desk|connectors.cli.(action|report-command)|documents.(status|reports)|desk.describe-error|adapters.(templates|brokers.paper.connect))\.ts/,
          priority: 1,
        },
        { name: "price-files", test: /src.adapters.prices.folder-prices\.ts/ },
      ],
    },
  },
});

if (values.dashboard || values.out === undefined) {
  const vite = await import("vite");
  await vite.build({ root: join(root, "dashboard"), build: { outDir: join(out, "dashboard") } });
}

// A build outside the checkout gets the rest of the package's layout beside it.
const home = dirname(out);
if (home !== root) {
  mkdirSync(home, { recursive: true });
  cpSync(join(root, "package.json"), join(home, "package.json"));
  for (const name of ["node_modules", "templates"]) {
    if (!existsSync(join(home, name))) symlinkSync(join(root, name), join(home, name), "junction");
  }
}
