import { messageOf } from "../../domain/errors.ts";
import { RULES_FILE, type Rules, readRules, unusableRules } from "../../domain/settings/rules.ts";
import { SETTINGS_FILE } from "../../domain/settings/settings.ts";
import type { Desk } from "../desk.ts";
import { sha256 } from "../journal/chain.ts";
import { changedFiles, readRuleFiles, readSignedRules } from "../signing/signed-rules.ts";

/** The fingerprint is of the values, so that a new comment voids no ticket. With real money it is of all that was signed. */
export interface RulesInForce extends Rules {
  fingerprint: string;
}

const SIGN = 'Run "countersign rules sign".';

/** Every look at the account reads the rules, and their text seldom changes. */
let lastRead: { text: string; rules: Rules } | undefined;

function rulesIn(text: string | null): Rules {
  if (text === null) return unusableRules(`${RULES_FILE} is missing. Restore it, or copy one from a new desk.`);
  if (lastRead?.text !== text) lastRead = { text, rules: readRules(text) };
  return lastRead.rules;
}

const fingerprinted = (rules: Rules, signedText = ""): RulesInForce => ({
  ...rules,
  fingerprint: sha256(JSON.stringify(rules) + signedText).slice(0, 16),
});

const unsigned = (rules: Rules, problem: string): RulesInForce =>
  fingerprinted({ ...rules, approval: "signature", problem: rules.problem ?? problem });

/** With real money, only what the owner signed counts. Anything else stops every buy, and no sell. */
async function loadSignedRules(desk: Desk): Promise<RulesInForce> {
  const files = await readRuleFiles(desk);
  const rules = rulesIn(files[RULES_FILE] ?? null);
  const signed = await readSignedRules(desk).catch(messageOf);
  if (typeof signed === "string") return unsigned(rules, signed);
  if (!signed) return unsigned(rules, `Your rules and strategies are not signed. ${SIGN}`);
  const changed = changedFiles(signed.files, files);
  const flag = desk.settings.prices && changed.includes(SETTINGS_FILE) ? " --prices counts as a change." : "";
  return changed.length > 0
    ? unsigned(rules, `${changed.join(", ")} changed after you signed your rules.${flag} ${SIGN}`)
    : fingerprinted(rules, JSON.stringify(files));
}

export async function loadRules(desk: Desk): Promise<RulesInForce> {
  if (desk.venue.approval === "signature") return loadSignedRules(desk);
  return fingerprinted(rulesIn(await desk.store.read(RULES_FILE)));
}
