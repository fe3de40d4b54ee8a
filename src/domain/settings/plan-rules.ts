import { badInput } from "../errors.ts";
import { readFrontmatter } from "../frontmatter.ts";
import type { DecimalText } from "../money/decimal.ts";
import { formatShare } from "../money/format.ts";
import { phrase } from "../words/phrase.ts";
import { RULES_FILE, readRules } from "./rules.ts";

/** The text of rules.md with a plan, or with none, and the owner's comments kept. */
export function withPlan(
  text: string,
  plan: { strategy: string; share?: DecimalText } | null,
  cashBuffer?: DecimalText,
): string {
  const { document, body } = readFrontmatter(RULES_FILE, text);
  const written = plan && { strategy: plan.strategy, ...(plan.share && { share: formatShare(plan.share, 4) }) };
  if (written) document.set("plan", document.createNode(written, { flow: true }));
  else document.delete("plan");
  if (cashBuffer) document.setIn(["caps", "cashBuffer"], formatShare(cashBuffer));
  const changed = `---\n${document.toString({ lineWidth: 0 })}---\n\n${body}\n`;
  const { problem } = readRules(changed);
  if (problem) throw badInput("BAD_INPUT", problem);
  return changed;
}

export function bundledPlan(plans: Record<string, string>, name: string, own: string[] = []): string {
  const text = Object.hasOwn(plans, `${name}.md`) ? plans[`${name}.md`] : undefined;
  if (text) return text;
  const known = [...new Set([...own, ...Object.keys(plans).map((file) => file.replace(/\.md$/, ""))])];
  throw badInput("UNKNOWN_STRATEGY", phrase("plan.unknown", { name, known }));
}
