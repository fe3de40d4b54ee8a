import type { Command } from "commander";
import type { Desk } from "../../../desk/desk.ts";
import { loadRules } from "../../../desk/setup/load-rules.ts";
import { hasOwnerKey } from "../../../desk/signing/owner-key.ts";
import { checkSignable, type RuleChange, reviewRules, signRules } from "../../../desk/signing/sign-rules.ts";
import { badInput } from "../../../domain/errors.ts";
import { formatShare } from "../../../domain/money/format.ts";
import { RULES_FILE, type Rules, readRules } from "../../../domain/settings/rules.ts";
import { textOf } from "../../../domain/words/phrase.ts";
import { blocks, bold, green, red, table, warningLines } from "../../../terminal/layout.ts";
import { action, examples, type Shown, say } from "../action.ts";
import { askNewSigner, askSigner, requireTerminal } from "../passphrase.ts";

const isLive = ({ venue }: Desk): boolean => venue.approval === "signature";

const changesText = (changes: RuleChange[]): string =>
  blocks(
    ...changes.map(({ file, change, lines }) =>
      [bold(`${file}: ${change}`), ...lines.map((line) => (line.startsWith("+") ? green : red)(line))].join("\n"),
    ),
  );

function rulesTable({ caps, targets, riskProfile, approval }: Rules): string {
  const shown = (cap: string | number): string => (typeof cap === "number" ? String(cap) : formatShare(cap, 2));
  return table(
    ["", ""],
    [
      ...Object.entries(caps ?? {}).map(([name, cap]) => [name, shown(cap)]),
      ...targets.map(({ symbol, weight, maxOrder }) => [
        `target ${symbol}`,
        `${formatShare(weight, 2)}${maxOrder ? `, at most ${maxOrder} an order` : ""}`,
      ]),
      ["riskProfile", riskProfile],
      ["approval", approval],
    ],
  );
}

async function showRules(desk: Desk): Promise<Shown> {
  const rules = await loadRules(desk);
  const { signedAt, changes } = isLive(desk) ? await reviewRules(desk) : { signedAt: null, changes: [] };
  const signed = signedAt !== null && changes.length === 0;
  return {
    json: { ...rules, signed, signedAt, changes },
    text: () =>
      blocks(
        rulesTable(rules),
        signedAt && (signed ? `Signed at ${signedAt}, and unchanged.` : changesText(changes)),
        rules.problem && warningLines([`No buy can pass. ${textOf(rules.problem)}`]),
      ),
  };
}

async function sign(desk: Desk): Promise<Shown> {
  if (!isLive(desk))
    throw badInput("NOT_LIVE", "Only a robinhood desk needs signed rules. This one reads them as they are.");
  const { files, signedAt, changes } = await reviewRules(desk);
  await checkSignable(desk, files);
  if (signedAt && changes.length === 0)
    return { json: { signed: true, changes }, text: () => `Nothing has changed since you signed at ${signedAt}.` };
  requireTerminal();
  say(
    blocks(
      signedAt ? `Since you signed at ${signedAt}:` : "Nothing is signed yet, so all is new:",
      changesText(changes),
      // A line's meaning depends on where it stands, so the values are shown as the desk will read them.
      bold("The rules that you are about to sign:"),
      rulesTable(readRules(files[RULES_FILE] ?? "")),
    ),
  );
  const signer = await ((await hasOwnerKey(desk.config)) ? askSigner(desk, "sign these rules") : askNewSigner(desk));
  await signRules(desk, signer, files);
  await desk.afterChange();
  return {
    json: { signed: true, changes },
    text: () => "Your rules are signed. Any edit stops buying until you sign again.",
  };
}

export function register(program: Command): void {
  const rules = program
    .command("rules")
    .description("show your caps, or sign them for a robinhood desk")
    .addHelpText("after", examples("rules show", "rules sign"));
  rules
    .command("show", { isDefault: true })
    .description("show the rules in force, and what changed since you signed")
    .addHelpText("after", examples("rules show"))
    .action(action(async ({ open }) => showRules(await open())));
  rules
    .command("sign")
    .description("read what changed in rules.md and the strategies, and sign it with your passphrase")
    .addHelpText("after", examples("rules sign"))
    .action(action(async ({ open }) => sign(await open())));
}
