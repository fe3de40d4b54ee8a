import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createDesk } from "../../src/create-desk.ts";
import { openDesk } from "../../src/open-desk.ts";
import { barsOf } from "./bars.ts";
import { tempDir } from "./cli.ts";
import { testClock } from "./desk.ts";
import { memoryPrices } from "./memory-prices.ts";

let ticks = 0;

/** Each call is a new process's view of the folder. ACME stands at 100, and no two writes share a moment. */
export function deskAt(dir) {
  const clock = { ...testClock("2024-03-04"), wall: () => new Date(Date.UTC(2024, 2, 4) + ticks++).toISOString() };
  const prices = memoryPrices({ ACME: barsOf([100, 100], { start: "2024-03-01" }) });
  const notices = [];
  const ports = { clock, prices, notify: (text) => notices.push(text), afterChange: async () => {} };
  const file = join(dir, "journal.jsonl");
  const place = {
    dir,
    file,
    notices,
    open: () => openDesk({ dir, ports }),
    text: () => readFileSync(file, "utf8"),
    put: (text, name = "journal.jsonl") => writeFileSync(join(dir, name), text),
    damage: async () => (await (await place.open()).journal.damage())?.code ?? null,
    cash: async () => (await (await place.open()).journal.read()).books.cash.USD,
    async create(asked = {}) {
      await createDesk({ dir, ports }, { cash: "10000", settings: { "broker.slippageBps": "0" }, ...asked });
      return place;
    },
    /** The same desk, as another machine has it. */
    copied(to = tempDir("other")) {
      cpSync(dir, to, { recursive: true });
      return deskAt(to);
    },
  };
  return place;
}

export const keptDesk = (asked) => deskAt(tempDir("desk")).create(asked);
