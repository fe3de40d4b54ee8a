import type { ReactNode } from "react";
import type { RunSummary } from "../../../src/desk/runs/read-run.ts";
import { VERDICT_DIRECTIONS, type Verdict } from "../../../src/domain/committee/verdict.ts";
import type { Spoken } from "../../../src/domain/words/phrase.ts";
import { signed } from "../wording.ts";
import { inOrder } from "./in-order.tsx";

export type Tone = "good" | "bad" | "warn" | "ink" | "plain";

export const Badge = ({ tone = "plain", children }: { tone?: Tone; children: ReactNode }): ReactNode => (
  <span className={`badge ${tone}`}>{children}</span>
);

/** A gain or a loss. Its sign carries the meaning, and the colour only repeats it. */
export function Change({ text }: { text: string }): ReactNode {
  const shown = signed(text).replace(/^-/, "−");
  return (
    <span className={shown.startsWith("+") ? "whole up" : shown.startsWith("−") ? "whole down" : "whole"}>{shown}</span>
  );
}

/** Text in which no figure or date is split between lines. A longer run of digits must break, or it would overflow. */
export const unbroken = (text: string): ReactNode =>
  inOrder(text.split(/([-+]?(?<![\w,.])\d[\d,.-]{2,18}\d(?!\d)%?)/), (part, place) =>
    place % 2 ? <span className="whole">{part}</span> : part,
  );

const LEANINGS = { 1: ["good", "▲"], 0: ["plain", null], [-1]: ["bad", "▼"] } as const;

export function Leaning({ direction, children }: { direction: -1 | 0 | 1; children: ReactNode }): ReactNode {
  const [tone, arrow] = LEANINGS[direction];
  return (
    <Badge tone={tone}>
      {arrow && <i aria-hidden="true">{arrow}</i>}
      {children}
    </Badge>
  );
}

/** No verdict is never shown as HOLD. */
export const VerdictBadge = ({ verdict }: { verdict: Verdict | null }): ReactNode =>
  verdict ? (
    <Leaning direction={VERDICT_DIRECTIONS[verdict]}>{verdict}</Leaning>
  ) : (
    <Badge tone="warn">No verdict</Badge>
  );

type Heard = Pick<Spoken<RunSummary>["candidates"][number], "action" | "verdict" | "outcome">;

const ACTION_DIRECTIONS: Partial<Record<Heard["action"], -1 | 1>> = { buy: 1, sell: -1, exit: -1 };

/** What comes of a hearing, in the terminal's words. A fired exit is sold whatever the verdict. */
export function Outcome({
  heard: { action, verdict, outcome },
  pending,
}: {
  heard: Heard;
  pending: boolean;
}): ReactNode {
  if (pending && action !== "exit" && !verdict) return <Badge tone="ink">In session</Badge>;
  if (action === "failed" || action === "vetoed") return <Badge tone="warn">{outcome}</Badge>;
  return <Leaning direction={ACTION_DIRECTIONS[action] ?? 0}>{outcome}</Leaning>;
}

export const Pulse = (): ReactNode => <span className="pulse" aria-hidden="true" />;
