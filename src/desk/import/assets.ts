import { badInput } from "../../domain/errors.ts";
import { readFrontmatter } from "../../domain/frontmatter.ts";
import { toCents } from "../../domain/money/currency.ts";
import { dec } from "../../domain/money/decimal.ts";
import { withSetting } from "../../domain/settings/edit.ts";
import { RULES_FILE, readRules, type Target } from "../../domain/settings/rules.ts";
import { readSettings, SETTINGS_FILE } from "../../domain/settings/settings.ts";
import type { AssetRow, Statement } from "../../domain/statement/statement.ts";
import { sentences } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";
import { rateToBase } from "../market/marks.ts";

export interface AssetPlan {
  /** One line for each value that would change. */
  changes: string[];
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
      const reason = `The largest order for ${symbol} is in ${target.currency}, and there is no rate to ${currency}. Give one with "countersign record price ${target.currency}${currency}=X RATE".`;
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
  if (problem) throw badInput("RULES_INVALID", sentences("The targets cannot be imported.", problem));
  return targets;
}

/** What the rows would change in desk.md and rules.md. Other assets, targets and comments stay as they are. */
export async function planAssets({ store }: Desk, assets: AssetRow[]): Promise<AssetPlan> {
  const plan: AssetPlan = { changes: [], changedLines: new Set(), files: {} };
  const current = async (file: string): Promise<string> => plan.files[file] ?? (await store.read(file)) ?? "";
  const change = (line: number, file: string, text: string, words: string): void => {
    plan.files[file] = text;
    plan.changes.push(`${file}: ${words}`);
    plan.changedLines.add(line);
  };
  for (const { line, symbol, settings, target } of assets) {
    for (const [name, value] of Object.entries(settings)) {
      const before = await current(SETTINGS_FILE);
      const after = withSetting(before, `assets.${symbol}.${name}`, value.replace(/^\[(.*)\]$/, "$1"));
      const [was, is] = [before, after].map((text) => JSON.stringify(readSettings(text).assets[symbol]));
      if (was !== is) change(line, SETTINGS_FILE, after, `${symbol} ${name} is ${value}`);
    }
    if (!target) continue;
    const before = await current(RULES_FILE);
    const targets = checkedTargets(before);
    const wanted: Target = { symbol, weight: target.weight, ...(target.maxOrder && { maxOrder: target.maxOrder }) };
    if (targets.some((other) => JSON.stringify(other) === JSON.stringify(wanted))) continue;
    const limit = target.maxOrder ? `, at most ${target.maxOrder} ${target.currency} an order` : "";
    // The weights are checked once all are in, since a new one may fit only when an old one has shrunk.
    const others = targets.filter(
      (other) => !assets.some((asset) => asset.symbol === other.symbol && asset.line >= line),
    );
    change(
      line,
      RULES_FILE,
      withTargets(before, [...others, wanted]),
      `${symbol} is a target of ${percentOf(target.weight)}${limit}`,
    );
  }
  if (plan.files[RULES_FILE]) checkedTargets(plan.files[RULES_FILE]);
  return plan;
}
