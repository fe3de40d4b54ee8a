import { memoryStore } from "../adapters/store/memory-store.ts";
import type { Desk } from "../desk/desk.ts";
import { JOURNAL_FILE } from "../desk/journal/chain.ts";
import { initDesk } from "../desk/setup/init.ts";
import { createOwnerKey, type Signer, unlockOwnerKey } from "../desk/signing/owner-key.ts";
import { reviewRules, signRules } from "../desk/signing/sign-rules.ts";
import { RULES_FILE } from "../domain/settings/rules.ts";
import { SETTINGS_FILE } from "../domain/settings/settings.ts";
import { instantOf } from "../domain/time.ts";
import { openDesk } from "../open-desk.ts";
import { CAPS } from "./auditor/caps.ts";
import { openOf } from "./market.ts";

/** A new live desk under signed rules. Each seed starts from a copy of `files`, and brings its own ports. */
export interface BlankDesk {
  desk: Desk;
  files: Record<string, string>;
  sign: Signer;
}

const RULES = `---
caps:
  perTrade: ${CAPS.perTrade}%
  concentration: ${CAPS.concentration}%
  cashBuffer: ${CAPS.cashBuffer}%
  stopLoss: ${CAPS.stopLoss}%
  dailyLoss: ${CAPS.dailyLoss}%
  priceBand: ${CAPS.priceBand}%
  maxPositions: ${CAPS.maxPositions}
  maxDailyOrders: ${CAPS.maxDailyOrders}
  cooldownSessions: ${CAPS.cooldownSessions}
  ladderRisk: 2%
approval: session
---
`;

const SETTINGS = "---\ncurrency: USD\nbroker:\n  name: robinhood\n---\n";

/** The key lives in memory and guards nothing, so it is made cheap to unlock. */
const PASSPHRASE = "only for the drill";
const SCRYPT_COST = 2;

export async function blankDesk(): Promise<BlankDesk> {
  const [store, config, now] = [memoryStore(), memoryStore(), instantOf(openOf(0))];
  const clock = { now: () => now, wall: () => now, pinned: false, sleep: async () => {} };
  // Views are copies of what the journal says, and no order depends on them.
  const ports = { store, config, clock, newId: () => "drill", notify: () => {}, afterChange: async () => {} };
  await initDesk(
    { dir: "drill", ...ports },
    { [SETTINGS_FILE]: SETTINGS, [RULES_FILE]: RULES },
    { broker: "robinhood" },
  );
  const desk = await openDesk({ ports: { ...ports, broker: null, custodian: null } });
  await createOwnerKey(config, PASSPHRASE, SCRYPT_COST);
  const sign = await unlockOwnerKey(config, PASSPHRASE);
  await signRules(desk, sign, (await reviewRules(desk)).files);
  const files: Record<string, string> = {};
  for (const name of [RULES_FILE, JOURNAL_FILE]) files[name] = (await store.read(name)) ?? "";
  return { desk, files, sign };
}
