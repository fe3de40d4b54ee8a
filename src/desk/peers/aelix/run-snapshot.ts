import { claimText } from "../../../domain/committee/grounding.ts";
import {
  type CandidateReport,
  type RunReport,
  reportOf,
  type StepReport,
} from "../../../domain/committee/results/report.ts";
import type { Reply, RoleName } from "../../../domain/committee/roles/registry.ts";
import type { Decisions } from "../../../domain/decisions.ts";
import type { Text } from "../../../domain/words/phrase.ts";
import { sentences, textOf } from "../../../domain/words/phrase.ts";
import type { Desk } from "../../desk.ts";
import { loadRun } from "../../runs/run-files.ts";

const noteOf = (step: StepReport | undefined): Text | null =>
  step?.reason ?? (sentences(...(step?.claims.map(claimText) ?? [])) || null);

function candidateView(
  { macro }: RunReport,
  { symbol, strategy, verdict, regime, steps, levels, alerts, veto, findings, why }: CandidateReport,
): object {
  const last = (role: RoleName): StepReport | undefined => steps.findLast((step) => step.role === role);
  // A step's reply is in its own role's shape.
  const reply = <Name extends RoleName>(role: Name): Partial<Reply<Name>> =>
    (last(role)?.reply ?? {}) as Partial<Reply<Name>>;
  const { score = null, confidence = null, valuation = null, growth = null } = reply("fundamental");
  const { signal = null, strength = null } = reply("technical");
  const decision = veto ? "VETO" : (reply("risk-manager").decision?.replaceAll("_", "-") ?? null);
  return {
    symbol,
    strategy,
    verdict,
    fundamental: { score, confidence, valuation, growth, note: noteOf(last("fundamental")) },
    technical: {
      signal,
      confidence: strength === null ? null : strength >= 7 ? "high" : strength >= 4 ? "medium" : "low",
      trend:
        regime === "uptrend"
          ? "up"
          : regime === "downtrend" || regime === "crash"
            ? "down"
            : regime === "unknown"
              ? null
              : "range",
      ...levels,
      note: noteOf(last("technical")),
    },
    macro: {
      sentiment: reply("news").sentiment ?? null,
      backdrop: macro.call?.stance ?? null,
      injection: alerts.length > 0,
      note: noteOf(macro),
    },
    risk: {
      decision,
      sizingOk: decision && !findings.some(({ outcome }) => outcome === "veto"),
      note: why ?? noteOf(last("risk-manager")),
    },
  };
}

/** The committee's part of desk-state.json: the last run's candidates, and the latest alerts. */
export async function runSnapshot(desk: Desk, { lastRunId, alerts }: Decisions): Promise<object> {
  // The owner may have cleared the run's folder away.
  const report = lastRunId && (await loadRun(desk, lastRunId).then(reportOf, () => null));
  return {
    ...(report && {
      session: report.runId,
      analysts: report.analysts,
      candidates: report.candidates.map((candidate) => candidateView(report, candidate)),
    }),
    injectionAlerts: alerts.map(({ symbol, source, url, quote, reason, at }) => ({
      symbol,
      source: source ?? url,
      quote,
      at,
      handledBy: "news quarantine",
      action: `Quoted and not obeyed: ${textOf(reason)}.`,
    })),
  };
}
