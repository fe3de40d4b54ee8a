import { readTemplates } from "../adapters/templates.ts";
import { RULES_FILE } from "../domain/settings/rules.ts";
import { PRICE_FOLDER } from "./files.ts";
import { priceFile, type Walk } from "./market.ts";

/** GLOBE shares its seed with the demo's SPY, so the two move together. */
const FUNDS: Record<string, Walk & { name: string; weight: string }> = {
  GLOBE: { name: "Globe Index Fund", weight: "35%", seed: 7, price: 118.6, drift: 0.0005, volatility: 0.008 },
  HAVEN: { name: "Haven Bond Fund", weight: "15%", seed: 14, price: 49.4, drift: 0.00015, volatility: 0.002 },
};

const BREAKOUT = `---
about: Buys a new high in a rising stock, and holds it while the rise lasts.
params: { window: 40 }
enter:
  a new high: close > highest(high, window)[1]
  a rising trend: sma(50) > sma(50)[10]
exit:
  the run is over: close < lowest(low, 30)[1]
stop: 7%
size: { risk: 0.6% }
requires:
  a business that is at least sound: fundamentalScore >= 0
  a company that the market already favours: peRatio >= 20
  no injection attempt in the news: injectionAlerts == 0
---

A stock at a new high has no trapped sellers above it. Most of these trades lose a little, and a few pay for the rest.
`;

/** What an owner of some months would have added: two target assets, and a strategy of their own. */
export function settledFiles(): Record<string, string> {
  const funds = Object.entries(FUNDS);
  const targets = funds.map(
    ([symbol, { weight }]) => `\n  - { symbol: ${symbol}, weight: ${weight}, maxOrder: 12000 }`,
  );
  return Object.fromEntries([
    [RULES_FILE, readTemplates("desk")[RULES_FILE]?.replace("targets: []", `targets:${targets.join("")}`)],
    ["strategies/breakout.md", BREAKOUT],
    ...funds.flatMap(([symbol, fund]) => [
      [`${PRICE_FOLDER}/${symbol}.csv`, priceFile(fund)],
      [
        `${PRICE_FOLDER}/${symbol}.research.json`,
        `${JSON.stringify({ company: { name: `${fund.name} (fictional)` } }, null, 2)}\n`,
      ],
    ]),
  ]);
}
