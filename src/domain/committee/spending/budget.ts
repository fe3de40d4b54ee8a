import { type DecimalText, dec } from "../../money/decimal.ts";
import { formatCount } from "../../money/format.ts";
import type { Text } from "../../words/phrase.ts";
import { joined, phrase } from "../../words/phrase.ts";
import { taskText } from "../briefs/task-text.ts";
import { stepsOf } from "../hearing.ts";
import { deliberate } from "../machine.ts";
import type { RoleName } from "../roles/registry.ts";
import type { Run } from "../run.ts";
import type { Task } from "../task.ts";
import { type TokenPrice, tokensOf, totalUsage, type Usage, usageAt } from "./cost.ts";

export interface Ceiling {
  dollars: DecimalText | null;
  tokens: number | null;
}

export type PriceOf = (role: RoleName) => TokenPrice | null;

const bytesOf = (text: string): number => new TextEncoder().encode(text).length;

/** English prose runs at about four bytes a token, and figures and JSON at fewer. */
export const likelyTokens = (text: string): number => Math.ceil(bytesOf(text) / 3.5);

const promptOf = ({ inputs }: Run, role: RoleName): string => inputs.prompts?.[role].text ?? "";

/** What is set aside before a call is made: a generous count of its words, and the longest reply allowed. */
export const worstCase = (run: Run, task: Task, price: TokenPrice | null, maxOutputTokens: number): Usage =>
  usageAt(price, Math.ceil(bytesOf(promptOf(run, task.role) + taskText(task)) / 2), maxOutputTokens);

export const ceilingInWords = ({ dollars, tokens }: Partial<Ceiling>): Text =>
  joined("list", [
    dollars && `$${dollars}`,
    typeof tokens === "number" && phrase("run.tokens", { tokens: formatCount(tokens) }),
  ]);

/** The ceiling that this much use would pass, in words, or null. */
export function ceilingPassed({ dollars, tokens }: Ceiling, usages: Usage[]): Text | null {
  const total = totalUsage(usages);
  if (tokens !== null && tokensOf(total) > tokens) return ceilingInWords({ tokens });
  const isOver = dollars !== null && (total.dollars === null || dec(total.dollars).greaterThan(dollars));
  return isOver ? ceilingInWords({ dollars }) : null;
}

const REPLY_TOKENS = 150;
/** The briefs that cannot be written until others have answered. */
const CIO_BRIEF_TOKENS = 850;
const RISK_MANAGER_BRIEF_TOKENS = 400;

const meanOf = (lengths: number[]): number =>
  lengths.length > 0 ? Math.ceil(lengths.reduce((total, one) => total + one) / lengths.length) : REPLY_TOKENS;

/** What a new run should use if every debate is as short as it can be, and if every one is as long. */
export function estimateOf(
  run: Run,
  priceOf: PriceOf,
  repliesOf: (role: RoleName) => number[],
): { least: Usage; most: Usage } {
  const { rounds, top, candidates } = run.inputs;
  const { marketNews, macro, conclusions } = deliberate(run);
  const call = (role: RoleName, briefTokens: number, times: number): Usage =>
    usageAt(priceOf(role), times * (likelyTokens(promptOf(run, role)) + briefTokens), times * meanOf(repliesOf(role)));
  const opening =
    candidates.length > 0
      ? [...(marketNews ? [marketNews.step] : []), macro, ...conclusions.flatMap(({ hearing }) => stepsOf(hearing))]
      : [];
  const asked = opening.filter(({ status, task }) => status !== "abstained" && task.round === 1 && task.role !== "cio");
  const buyable = candidates.filter(({ openings }) => openings.length > 0).length;
  const total = (debateRounds: number, reviews: number): Usage =>
    totalUsage([
      ...asked.map(({ task }) =>
        call(task.role, likelyTokens(taskText(task)), "rebuttal" in task.brief ? debateRounds : 1),
      ),
      call("cio", CIO_BRIEF_TOKENS, candidates.length),
      call("risk-manager", RISK_MANAGER_BRIEF_TOKENS, reviews),
    ]);
  return { least: total(Math.min(2, rounds), Math.min(top, buyable)), most: total(rounds, buyable) };
}
