import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { tempDir } from "./cli.ts";
import { testDesk } from "./desk.ts";

/** A `testDesk` whose prices are a real folder of `{SYMBOL: text}`. `save` writes a symbol's file anew. */
export async function deskOnFiles(files, { settings = {}, ...asked } = {}) {
  const prices = tempDir("prices");
  const save = (symbol, text) => writeFileSync(join(prices, `${symbol}.csv`), text);
  for (const [symbol, text] of Object.entries(files)) save(symbol, text);
  const own = { ports: { prices: undefined }, settings: { prices, "broker.slippageBps": "0", ...settings } };
  return { ...(await testDesk({ ...asked, ...own })), save };
}
