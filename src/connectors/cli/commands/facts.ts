import { statSync } from "node:fs";
import type { Command } from "commander";
import { clockAt } from "../../../adapters/clock.ts";
import { factsInput } from "../../../desk/market/facts.ts";
import { parseInput } from "../../../desk/operation.ts";
import { factsDocument } from "../../../documents/facts.ts";
import type { PriceHistory } from "../../../domain/market/bars.ts";
import { priceFacts } from "../../../domain/market/price-facts.ts";
import type { OpenOptions } from "../../../open-desk.ts";
import { action, examples } from "../action.ts";
import { marketAccess } from "../market-access.ts";

async function historyOf(named: string, where: OpenOptions): Promise<PriceHistory> {
  if (/[\\/]|\.(?:csv|tsv|txt)$/i.test(named) || statSync(named, { throwIfNoEntry: false })?.isFile()) {
    const { fileHistory } = await import("../../../adapters/prices/folder-prices.ts");
    return fileHistory(named, where.asOf && clockAt(where.asOf).now());
  }
  const { prices, clock } = await marketAccess(where);
  return prices.history(parseInput(factsInput, { symbol: named }).symbol, clock.now());
}

export function register(program: Command): void {
  program
    .command("facts <symbol-or-file>")
    .description("show indicators, the regime and historical odds; needs no desk")
    .addHelpText("after", examples("facts AAPL", "facts prices/SPY.csv --as-of 2020-03-16"))
    .action(
      action(async ({ args: [named], where }) => {
        const result = priceFacts(await historyOf(named, where));
        return { json: result, text: () => factsDocument(result) };
      }),
    );
}
