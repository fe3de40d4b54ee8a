import { onTestFinished, vi } from "vitest";
import { researchAt } from "../../src/adapters/research/known-at.ts";
import { taskText } from "../../src/domain/committee/briefs/task-text.ts";
import { randomBars } from "./bars.ts";
import { testDesk } from "./desk.ts";
import { agreeable, modelServer } from "./model-server.ts";

/** A strategy that always holds, so that a test is about the committee and not the chart. */
export const always = (yaml = "size: { risk: 1% }\nstop: 8%") => ({
  "strategies/always.md": `---\nenter: close > 0\n${yaml}\n---\nBuy on any day.\n`,
});

/** A calm, rising price that ends near `price` on 2024-03-28. */
const calmBars = (seed = 1, price = 60) => randomBars({ seed, count: 300, price, drift: 0.001, volatility: 0.008 });

export const calmMarket = (...symbols) => ({
  ...Object.fromEntries(symbols.map((symbol, index) => [symbol, calmBars(index + 1)])),
  SPY: calmBars(99, 400),
});

export const RESEARCH_FILE = {
  company: { name: "Acme Ceramics", exchange: "NYSE", industry: "Tiles" },
  fundamentals: [
    {
      knownAt: "2024-02-01T12:00:00.000Z",
      source: "test",
      currency: "USD",
      values: { peRatio: 16, revenueGrowth: 0.0777, profitMargin: 0.2 },
    },
  ],
  earnings: [{ knownAt: "2024-02-01T12:00:00.000Z", day: "2024-05-02" }],
};

export const headlinesOf = (titles) =>
  titles.map((title) => ({ knownAt: "2024-03-27T12:00:00.000Z", title, publisher: "Wire", url: null }));

/** The `Research` port with the same accounts for every symbol, and `titles(symbol)` as its news. */
export const researchWith = (titles = () => ["Acme opens a kiln"]) => ({
  company: async (symbol, at) =>
    researchAt(symbol, { ...RESEARCH_FILE, headlines: headlinesOf(titles(symbol)), gaps: [] }, at),
});

const committeeDesk = ({ files, ports, settings, ...rest }) =>
  testDesk({
    market: calmMarket("ACME", "BOLT", "CORE"),
    files: { ...always(), ...files },
    ports: { research: researchWith(), ...ports },
    settings: { analysts: "model", ...settings },
    ...rest,
  });

/** Roles that agree, but for what `script(task)` returns: fields of a reply, or `{failure}`. */
export function scriptedAnalysts(script = () => undefined) {
  async function answer({ task }) {
    const { failure, ...fields } = script(task) ?? {};
    return failure ? { failure } : { reply: { ...agreeable({ ...task, user: taskText(task) }), ...fields } };
  }
  return async () => ({ answer });
}

export const scriptedDesk = (script, { ports, ...options } = {}) =>
  committeeDesk({ ...options, ports: { analysts: scriptedAnalysts(script), ...ports } });

/** A desk whose real provider package talks to a scripted stand-in. */
export async function modelDesk(provider, script, { settings, delayMs, ...options } = {}) {
  const server = await modelServer(script, delayMs);
  vi.stubEnv("COUNTERSIGN_MODEL_KEY", "dummy-key");
  onTestFinished(() => {
    vi.unstubAllEnvs();
    server.close();
  });
  const model = {
    "model.provider": provider,
    "model.name": "small",
    "model.baseUrl": server.url,
    "model.price": "3/15",
  };
  return { server, ...(await committeeDesk({ ...options, settings: { ...model, ...settings } })) };
}
