import { badInput } from "../../domain/errors.ts";
import { RULES_FILE, readRules } from "../../domain/settings/rules.ts";
import type { Instant } from "../../domain/time.ts";
import type { Desk } from "../desk.ts";
import { loadStrategies } from "../runs/load-strategies.ts";
import type { Signer } from "./owner-key.ts";
import { changedFiles, type RuleFiles, readRuleFiles, readSignedRules, writeSignedRules } from "./signed-rules.ts";

export interface RuleChange {
  file: string;
  change: "added" | "changed" | "removed";
  /** Each starts with "- " or "+ ". */
  lines: string[];
}

export interface RulesReview {
  files: RuleFiles;
  signedAt: Instant | null;
  changes: RuleChange[];
}

/** The lines that left and came. Order is kept, so a line that only moved shows as both. */
async function changedLines(before: string | undefined, after: string | undefined): Promise<string[]> {
  const { diffArrays } = await import("diff");
  return diffArrays(before?.split("\n") ?? [], after?.split("\n") ?? []).flatMap(({ added, removed, value }) =>
    added || removed ? value.map((line) => `${added ? "+" : "-"} ${line}`) : [],
  );
}

/** The rules as they are, and how they differ from those last signed. */
export async function reviewRules(desk: Desk): Promise<RulesReview> {
  const [files, signed] = [await readRuleFiles(desk), await readSignedRules(desk)];
  const before = signed?.files ?? {};
  const changes = changedFiles(before, files).map(
    async (file): Promise<RuleChange> => ({
      file,
      change: file in files ? (file in before ? "changed" : "added") : "removed",
      lines: await changedLines(before[file], files[file]),
    }),
  );
  return { files, signedAt: signed?.at ?? null, changes: await Promise.all(changes) };
}

/** Nobody should sign what the desk cannot read. */
export async function checkSignable(desk: Desk, files: RuleFiles): Promise<void> {
  const { problem } = readRules(files[RULES_FILE] ?? "");
  if (problem) throw badInput("BAD_FILE", problem);
  await loadStrategies(desk);
}

/** Signs the very text that the owner was shown, whatever has become of the files since. */
export async function signRules(desk: Desk, sign: Signer, files: RuleFiles): Promise<void> {
  const before = await readSignedRules(desk);
  const { tickets } = (await desk.journal.read()).orders;
  const byForm = Object.keys(tickets).filter((id) => tickets[id]?.consent?.method === "form");
  await writeSignedRules(desk, sign, {
    at: desk.clock.now(),
    files,
    approval: readRules(files[RULES_FILE] ?? "").approval,
    formTickets: before?.approval === "session" ? byForm : (before?.formTickets ?? []),
  });
}
