import type { ReactNode } from "react";
import type { CapMeter } from "../../../../src/domain/rulebook/meters.ts";
import type { Overview } from "../../data/api.ts";
import { Panel } from "../../parts/panel.tsx";
import { Empty } from "../../parts/states.tsx";
import { formatShare } from "../../wording.ts";

const NAMES: Partial<Record<CapMeter["code"], string>> = {
  CONCENTRATION: "Largest position",
  CASH_BUFFER: "Invested",
  PER_TRADE_CAP: "Largest working buy",
  STOP_TOO_DEEP: "Deepest stop",
  DAILY_LOSS_HALT: "Loss on the day",
  MAX_POSITIONS: "Positions",
  MAX_DAILY_ORDERS: "Orders on the day",
};

const NEAR = 0.8;

function standingOf({ code, used, cap }: CapMeter): [tone: string, words: string] {
  if (used === null) return ["unknown", ""];
  // Judged at the precision shown, so that "8% of 8%" is never called over or near.
  const excess = Math.round(used * 1000) - Math.round(cap * 1000);
  // Strategies put their stops at the cap on purpose, so only a deeper one is news.
  if (code === "STOP_TOO_DEEP" && excess <= 0) return ["ink", ""];
  if (excess >= 0) return ["bad", excess > 0 ? "over" : "at cap"];
  return used >= NEAR * cap ? ["warn", "near"] : ["ink", ""];
}

function Meter(meter: CapMeter): ReactNode {
  const { code, unit, used, cap, symbol } = meter;
  const [tone, words] = standingOf(meter);
  const show = (value: number | null): string => (unit === "share" ? formatShare(value) : String(value));
  return (
    <li className={`meter ${tone}`}>
      <span>
        {NAMES[code] ?? code} <span className="muted">{symbol}</span>
      </span>
      <span>
        <em>{words}</em> {show(used)} <span className="muted">of {show(cap)}</span>
      </span>
      <span className="track" aria-hidden="true">
        <span style={{ width: `${used ? 100 * Math.max(0, Math.min(1, used / cap)) : 0}%` }} />
      </span>
    </li>
  );
}

export const Meters = ({ desk: { meters, targets } }: { desk: Overview }): ReactNode => (
  <Panel title="Caps" aside={targets.length > 0 ? "Target assets are not counted as positions" : "From rules.md"}>
    {meters.length === 0 ? (
      <Empty command="rules show">The caps cannot be read, so no buy can pass.</Empty>
    ) : (
      <ul className="meters">
        {meters.map((meter) => (
          <Meter key={meter.code} {...meter} />
        ))}
      </ul>
    )}
  </Panel>
);
