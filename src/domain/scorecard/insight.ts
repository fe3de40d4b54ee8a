import { stringify } from "yaml";
import * as z from "zod";
import { dayField } from "../fields.ts";
import { parseFrontmatter, readFrontmatter } from "../frontmatter.ts";
import { groupsOf } from "../groups.ts";
import { formatShare } from "../money/format.ts";
import { addDays, type Day } from "../time.ts";
import { hint } from "../words/hint.ts";
import { phrase } from "../words/phrase.ts";
import type { Pattern } from "./patterns.ts";

const LIFETIME_DAYS = 90;
const CALLS = { 1: "up", 0: "hold", [-1]: "down" };

/** One file of insights/. The roles are given `lesson`, from `known` through `expires`. */
export interface Insight {
  pattern: string;
  known: Day;
  expires: Day;
  lesson: string;
}

function lessonOf(pattern: Pattern): string {
  const { author, voice, direction, regime, symbol, window, hitRate, baseRate, samples, effectiveSamples } = pattern;
  const where = `${symbol ? ` on ${symbol}` : ""}${regime ? ` in the ${regime} regime` : ""}`;
  const [hit, base] = [hitRate, baseRate].map((share) => formatShare(share, 0));
  return [
    `The "${CALLS[direction]}" calls of ${voice} (${author})${where} were right ${hit} of the time after ${window} days,`,
    `against ${base} on any day, in ${samples} calls worth ${Math.floor(effectiveSamples)} independent ones.`,
    `Give them ${hitRate > baseRate ? "more" : "less"} weight.`,
  ].join(" ");
}

export function insightOf(pattern: Pattern, day: Day): Insight {
  const name = `${pattern.author}-${pattern.voice}-${CALLS[pattern.direction]}`
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "-");
  return { pattern: name, known: day, expires: addDays(day, LIFETIME_DAYS), lesson: lessonOf(pattern) };
}

export function writeInsight({ lesson, ...dates }: Insight, evidence: Pattern, patternsTested: number): string {
  const { tooFew: _, ...figures } = evidence;
  const short = (_key: unknown, value: unknown): unknown =>
    typeof value === "number" && !Number.isInteger(value) ? Number(value.toPrecision(4)) : value;
  return `---\n${stringify({ ...dates, evidence: { ...figures, patternsTested } }, short)}---\n\n${lesson}\n`;
}

const insightSchema = z.object({
  pattern: z.string(hint(phrase("scorecard.giveName"))),
  known: dayField,
  expires: dayField,
});

export function readInsight(file: string, text: string): Insight {
  const frontmatter = readFrontmatter(file, text);
  return { ...parseFrontmatter(frontmatter, insightSchema), lesson: frontmatter.body };
}

/** The newest of each pattern among those known and unexpired on a day. */
export function inForce(insights: Insight[], day: Day): Insight[] {
  const current = insights.filter(({ known, expires }) => known <= day && day <= expires);
  return groupsOf(current, ({ pattern }) => pattern).map(([, versions]) =>
    versions.reduce((newest, next) => (next.known > newest.known ? next : newest)),
  );
}
