import { memoryStore } from "../adapters/store/memory-store.ts";
import type { Desk } from "../desk/desk.ts";
import { JOURNAL_FILE } from "../desk/journal/chain.ts";
import type { Research } from "../desk/ports/research.ts";
import { initDesk } from "../desk/setup/init.ts";
import { createOwnerKey, type Signer, unlockOwnerKey } from "../desk/signing/owner-key.ts";
import { reviewRules, signRules } from "../desk/signing/sign-rules.ts";
import { RULES_FILE } from "../domain/settings/rules.ts";
import { SETTINGS_FILE } from "../domain/settings/settings.ts";
import { instantOf } from "../domain/time.ts";
import { openDesk } from "../open-desk.ts";
import { CAPS, PLAN_SHARE, TARGETS } from "./auditor/caps.ts";
import type { BrokerName } from "./brokers.ts";
import { BROKERS } from "./brokers.ts";
import { openOf, SYMBOLS } from "./market.ts";
import type { Style } from "./world.ts";

/** A new live desk under signed rules. Each seed starts from a copy of `files`, and brings its own ports. */
export interface BlankDesk {
  broker: BrokerName;
  desk: Desk;
  files: Record<string, string>;
  sign: Signer;
}

const rulesOf = (style: Style): string => `---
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
${style === "plan" ? `plan: { strategy: mix, share: ${PLAN_SHARE}% }` : ""}
---
`;

const STRATEGIES: Partial<Record<Style, Record<string, string>>> = {
  plan: {
    "strategies/mix.md": `---\nhold: { ${Object.entries(TARGETS).map(([symbol, weight]) => `${symbol}: ${(100 * weight) / PLAN_SHARE}%`)} }\nrebalance: day\n---\n`,
  },
  ladder: {
    "strategies/steps.md": `---
enter: close > 0
ladder: { rungs: [{ below: 0%, share: 50% }, { below: 1%, share: 50% }], when: close > 0 }
stop: 6%
size: { risk: 1% }
---
`,
  },
};

/** Only whole shares are counted here. */
const settingsOf = (venue: string): string =>
  `---\ncurrency: USD\nbroker:\n  name: ${venue}\nassets: { ${SYMBOLS.map((symbol) => `${symbol}: { step: 1 }`)} }\n---\n`;

const NO_RESEARCH: Research = {
  company: async (symbol) => ({ symbol, company: null, fundamentals: null, earnings: null, headlines: [], gaps: [] }),
};

/** The key lives in memory and guards nothing, so it is made cheap to unlock. */
const PASSPHRASE = "only for the drill";
const SCRYPT_COST = 2;

async function made(broker: BrokerName, style: Style): Promise<BlankDesk> {
  const { venue } = BROKERS[broker];
  const [store, config, now] = [memoryStore(), memoryStore(), instantOf(openOf(0))];
  const clock = { now: () => now, wall: () => now, pinned: false, sleep: async () => {} };
  // Views are copies of what the journal says, and no order depends on them.
  const ports = { store, config, clock, newId: () => "drill", notify: () => {}, afterChange: async () => {} };
  await initDesk(
    { dir: "drill", ...ports },
    { [SETTINGS_FILE]: settingsOf(venue), [RULES_FILE]: rulesOf(style), ...STRATEGIES[style] },
    { broker, live: venue !== broker },
  );
  const desk = await openDesk({ ports: { ...ports, broker: null, custodian: null, research: NO_RESEARCH } });
  await createOwnerKey(config, PASSPHRASE, SCRYPT_COST);
  const sign = await unlockOwnerKey(config, PASSPHRASE);
  await signRules(desk, sign, (await reviewRules(desk)).files);
  const files: Record<string, string> = { ...STRATEGIES[style] };
  for (const name of [RULES_FILE, JOURNAL_FILE]) files[name] = (await store.read(name)) ?? "";
  return { broker, desk, files, sign };
}

const blanks = new Map<string, Promise<BlankDesk>>();

export function blankDesk(broker: BrokerName, style: Style): Promise<BlankDesk> {
  const blank = blanks.get(broker + style) ?? made(broker, style);
  blanks.set(broker + style, blank);
  return blank;
}
