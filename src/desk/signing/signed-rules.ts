import { stringify } from "yaml";
import { RULES_FILE, type Rules } from "../../domain/settings/rules.ts";
import { SETTINGS_FILE } from "../../domain/settings/settings.ts";
import type { Instant } from "../../domain/time.ts";
import type { Desk } from "../desk.ts";
import { sha256 } from "../journal/chain.ts";
import { isSignedByOwner, type Signer } from "./owner-key.ts";

/** Each file's name and text. */
export type RuleFiles = Record<string, string>;

export interface SignedRules {
  deskId: string;
  at: Instant;
  files: RuleFiles;
  approval: Rules["approval"];
  /** Tickets approved by form while that was allowed. Their stops stay good after it no longer is. */
  formTickets: string[];
}

const HEADING = "Countersign rules\n";

/** Everything that decides what may be bought. Of desk.md, that is where prices come from and what is counted. */
export async function readRuleFiles({ store, settings }: Desk): Promise<RuleFiles> {
  const strategies = (await store.list("strategies")).filter((name) => /^[^.].*\.md$/i.test(name));
  const files: RuleFiles = {};
  for (const name of [RULES_FILE, ...strategies.map((strategy) => `strategies/${strategy}`)]) {
    const text = await store.read(name);
    if (text !== null) files[name] = text.replaceAll("\r\n", "\n").trimEnd();
  }
  const { prices, assets } = settings;
  if (prices || Object.keys(assets).length > 0) files[SETTINGS_FILE] = stringify({ prices, assets }).trimEnd();
  return files;
}

export const changedFiles = (before: RuleFiles, after: RuleFiles): string[] =>
  Object.keys({ ...before, ...after }).filter((name) => before[name] !== after[name]);

const deskIdOf = async ({ journal }: Desk): Promise<string> => (await journal.read()).opened?.id ?? "";

/** Names a desk's files in the config folder. */
export const deskKeyOf = async (desk: Desk): Promise<string> => sha256(await deskIdOf(desk)).slice(0, 32);

/** It is kept outside the desk, so that restoring an old copy of the folder cannot bring back looser rules. */
const fileOf = async (desk: Desk): Promise<string> => `signed-rules/${await deskKeyOf(desk)}.txt`;

/** What the owner last signed for this desk. Null when nothing, or when the signature does not hold. */
export async function readSignedRules(desk: Desk): Promise<SignedRules | null> {
  const deskId = await deskIdOf(desk);
  const [signature = "", body = ""] = (await desk.config.read(await fileOf(desk)))?.split("\n") ?? [];
  if (!body || !(await isSignedByOwner(desk.config, HEADING + body, signature))) return null;
  const signed: SignedRules = JSON.parse(body);
  return signed.deskId === deskId ? signed : null;
}

export async function writeSignedRules(desk: Desk, sign: Signer, rules: Omit<SignedRules, "deskId">): Promise<void> {
  const deskId = await deskIdOf(desk);
  const body = JSON.stringify({ deskId, ...rules });
  await desk.config.replace(await fileOf(desk), `${sign(HEADING + body)}\n${body}\n`);
}
