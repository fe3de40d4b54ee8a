import { existsSync, readFileSync } from "node:fs";
import { readStrategy } from "../../src/domain/strategy/strategy.ts";

/** A strategy from its frontmatter alone. */
export const strategyOf = (yaml, name = "trial") => readStrategy(name, `${name}.md`, `---\n${yaml}\n---\n`);

export function bundledStrategy(name) {
  const file = ["examples", "plans", "desk/strategies"]
    .map((folder) => `templates/${folder}/${name}.md`)
    .find(existsSync);
  return readStrategy(name, file, readFileSync(file, "utf8"));
}

/** Bars, or `{ bars, dividends, calendar }`, as a US symbol's history. */
export const historyOf = (symbol, given) => ({
  symbol,
  currency: "USD",
  calendar: "us",
  timeZone: "America/New_York",
  splits: [],
  dividends: [],
  ...(given.bars ? given : { bars: given }),
});
