import { causeOf } from "../../domain/errors.ts";
import { RULES_FILE, type Rules, readRules, unusableRules } from "../../domain/settings/rules.ts";
import { SETTINGS_FILE } from "../../domain/settings/settings.ts";
import type { Text } from "../../domain/words/phrase.ts";
import { phrase, spoken } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";
import { sha256 } from "../journal/chain.ts";
import { changedFiles, readRuleFiles, readSignedRules } from "../signing/signed-rules.ts";

/** The fingerprint is of the values, so that a new comment voids no ticket. With real money it is of all that was signed. */
export interface RulesInForce extends Rules {
  fingerprint: string;
}

/** Every look at the account reads the rules, and their text seldom changes. */
let lastRead: { text: string; rules: Rules } | undefined;

function rulesIn(text: string | null): Rules {
  if (text === null) return unusableRules(phrase("file.missing", { file: RULES_FILE }));
  if (lastRead?.text !== text) lastRead = { text, rules: readRules(text) };
  return lastRead.rules;
}

const fingerprinted = (rules: Rules, signedText = ""): RulesInForce => ({
  ...rules,
  fingerprint: sha256(JSON.stringify(spoken(rules)) + signedText).slice(0, 16),
});

const unsigned = (rules: Rules, problem: Text): RulesInForce =>
  fingerprinted({ ...rules, approval: "signature", problem: rules.problem ?? problem });

/** With real money, only what the owner signed counts. Anything else stops every buy, and no sell. */
async function loadSignedRules(desk: Desk): Promise<RulesInForce> {
  const files = await readRuleFiles(desk);
  const rules = rulesIn(files[RULES_FILE] ?? null);
  const signed = await readSignedRules(desk).catch((error: unknown) => ({ problem: causeOf(error) }));
  if (!signed || "problem" in signed) return unsigned(rules, signed?.problem ?? phrase("rules.unsigned"));
  const changed = changedFiles(signed.files, files);
  const prices = Boolean(desk.settings.prices) && changed.includes(SETTINGS_FILE);
  return changed.length > 0
    ? unsigned(rules, phrase("rules.changed", { files: changed, prices }))
    : fingerprinted(rules, JSON.stringify(files));
}

export async function loadRules(desk: Desk): Promise<RulesInForce> {
  if (desk.venue.approval === "signature") return loadSignedRules(desk);
  return fingerprinted(rulesIn(await desk.store.read(RULES_FILE)));
}
