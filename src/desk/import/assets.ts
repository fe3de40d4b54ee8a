import { badInput } from "../../domain/errors.ts";
import { readFrontmatter } from "../../domain/frontmatter.ts";
import { toCents } from "../../domain/money/currency.ts";
import { dec } from "../../domain/money/decimal.ts";
import { withSetting } from "../../domain/settings/edit.ts";
import { RULES_FILE, readRules, type Target } from "../../domain/settings/rules.ts";
import { readSettings, SETTINGS_FILE } from "../../domain/settings/settings.ts";
import type { AssetRow, Statement } from "../../domain/statement/statement.ts";
import type { Text } from "../../domain/words/phrase.ts";
import { phrase } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";
import { rateToBase } from "../market/marks.ts";

export interface AssetChanges {
  /** One line for each value that would change. */
  changes: Text[];
  changedLines: Set<number>;
  /** The new text of each file that changes. */
  files: Record<string, string>;
}

/** Puts each largest order in the desk's own currency. Leaving it out would lift a cap, so with no rate the row is skipped. */
export async function inBaseCurrency(desk: Desk, { assets, skipped }: Statement): Promise<AssetRow[]> {
  const { currency } = desk.settings;
  const rows: AssetRow[] = [];
  for (const asset of assets) {
    const { target, line, symbol } = asset;
    if (!target?.maxOrder) {
      rows.push(asset);
      continue;
    }
    const rate = await rateToBase(desk, target.currency, desk.clock.now());
    const maxOrder = rate && toCents(dec(target.maxOrder).times(rate), currency).toString();
    if (maxOrder) rows.push({ ...asset, target: { ...target, currency, maxOrder } });
    else {
      const reason = phrase("openinvest.noRate", { symbol, currency: target.currency, base: currency });
      skipped.push({ line, reason });
    }
  }
  return rows;
}

const percentOf = (weight: string): string => `${dec(weight).times(100)}%`;

function withTargets(text: string, targets: Target[]): string {
  const { document, body } = readFrontmatter(RULES_FILE, text);
  const items = targets.map((target) =>
    document.createNode({ ...target, weight: percentOf(target.weight) }, { flow: true }),
  );
  document.set("targets", document.createNode(items));
  return `---\n${document.toString({ lineWidth: 0 })}---\n\n${body}\n`;
}

function checkedTargets(text: string): Target[] {
  const { targets, problem } = readRules(text);
  if (problem) throw badInput("RULES_INVALID", phrase("openinvest.badTargets", { problem }));
  return targets;
}

/** What the rows would change in desk.md and rules.md. Other assets, targets and comments stay as they are. */
export async function assetChanges({ store }: Desk, assets: AssetRow[]): Promise<AssetChanges> {
  const found: AssetChanges = { changes: [], changedLines: new Set(), files: {} };
  const current = async (file: string): Promise<string> => found.files[file] ?? (await store.read(file)) ?? "";
  const change = (line: number, file: string, text: string, words: Text): void => {
    found.files[file] = text;
    found.changes.push(phrase("common.labelled", { label: file, text: words }));
    found.changedLines.add(line);
  };
  for (const { line, symbol, settings, target } of assets) {
    for (const [name, value] of Object.entries(settings)) {
      const before = await current(SETTINGS_FILE);
      const after = withSetting(before, `assets.${symbol}.${name}`, value.replace(/^\[(.*)\]$/, "$1"));
      const [was, is] = [before, after].map((text) => JSON.stringify(readSettings(text).assets[symbol]));
      if (was !== is) change(line, SETTINGS_FILE, after, phrase("openinvest.setting", { symbol, name, value }));
    }
    if (!target) continue;
    const before = await current(RULES_FILE);
    const targets = checkedTargets(before);
    const wanted: Target = { symbol, weight: target.weight, ...(target.maxOrder && { maxOrder: target.maxOrder }) };
    if (targets.some((other) => JSON.stringify(other) === JSON.stringify(wanted))) continue;
    const about = { symbol, weight: percentOf(target.weight), most: `${target.maxOrder} ${target.currency}` };
    // The weights are checked once all are in, since a new one may fit only when an old one has shrunk.
    const others = targets.filter(
      (other) => !assets.some((asset) => asset.symbol === other.symbol && asset.line >= line),
    );
    change(
      line,
      RULES_FILE,
      withTargets(before, [...others, wanted]),
      phrase(target.maxOrder ? "openinvest.cappedTarget" : "openinvest.target", about),
    );
  }
  if (found.files[RULES_FILE]) checkedTargets(found.files[RULES_FILE]);
  return found;
}
