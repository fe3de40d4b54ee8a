import { BROKERS } from "../src/drill/brokers.ts";
import { CLI, type Figure, withUsage } from "./measure.ts";

const SEEDS = 10_000;

/** Processor time is of all threads, with start-up. Other work on the machine moves it less than the clock. */
function drillOf(broker: string): Figure[] {
  const start = performance.now();
  const { stdout, usage } = withUsage([CLI, "drill", "--seeds", `${SEEDS}`, "--broker", broker, "--json"]);
  const seconds = (performance.now() - start) / 1000;
  const { faults, orders, violations } = JSON.parse(stdout);
  const { userCPUTime, systemCPUTime, maxRSS } = usage;
  return [
    {
      name: `crash drill at ${broker}, 10,000 seeds, by the clock`,
      value: SEEDS / seconds,
      unit: "seeds/s",
      detail: `${faults} faults, ${orders} orders, ${violations} violations`,
    },
    { name: "by processor time", value: SEEDS / ((userCPUTime + systemCPUTime) / 1e6), unit: "seeds/s" },
    { name: "its peak memory", value: maxRSS / 1024, unit: "MB" },
  ];
}

export const measure = async (): Promise<Figure[]> => Object.keys(BROKERS).flatMap(drillOf);
