import type * as z from "zod";
import { currencyField, dayField, positiveDecimal, symbolField } from "../fields.ts";
import type { Currency } from "../money/currency.ts";
import type { DecimalText } from "../money/decimal.ts";
import { didYouMean } from "../text.ts";
import type { Day } from "../time.ts";
import { adviceOf } from "../words/hint.ts";
import { phrase, sentences } from "../words/phrase.ts";
import { badJob, minutesIn, readTiming, type Timing } from "./timing.ts";

export interface CashWork {
  does: "deposit" | "withdraw";
  amount: DecimalText;
  /** The desk's own by default. */
  currency?: Currency;
}

type Work =
  | CashWork
  | { does: "run"; symbols: string[] }
  | { does: "backup"; to: string }
  | { does: "sync" | "brief" | "scorecard" | "dream" };

export type Job = Work & {
  name: string;
  /** As the owner wrote it. */
  line: string;
  timing: Timing;
  /** The first date that counts. Without one, a job starts when a scheduler first sees it. */
  from: Day | null;
  deadlineMinutes: number;
};

/** In the order they are taken, so that a salary lands before the rent, and both before a run. */
const DEADLINE_MINUTES: Record<Job["does"], number> = {
  deposit: 5,
  withdraw: 5,
  sync: 5,
  run: 30,
  brief: 5,
  scorecard: 15,
  dream: 15,
  backup: 15,
};

export const JOB_KINDS = Object.keys(DEADLINE_MINUTES);

/** What the key of each booking that a job makes starts with. */
export const SCHEDULE_KEY = "schedule:";

export const movesCash = (job: Job): job is Job & CashWork => job.does === "deposit" || job.does === "withdraw";

function field<Value>(schema: z.ZodType<Value>, text: string): Value {
  const result = schema.safeParse(text);
  if (result.success) return result.data;
  throw badJob(phrase("job.badWord", { text, advice: result.error.issues.slice(0, 1).map(adviceOf) }));
}

function readWork(text: string): Work {
  const [verb = "", ...words] = text.split(" ");
  const does = verb.toLowerCase();
  if (does === "run")
    return { does, symbols: words.flatMap((word) => word.match(/[^,]+/g) ?? []).map((one) => field(symbolField, one)) };
  if (does === "deposit" || does === "withdraw") {
    const [amount, currency, extra] = words;
    if (!amount || extra) throw badJob(phrase("job.amount", { does }));
    return {
      does,
      amount: field(positiveDecimal, amount),
      ...(currency && { currency: field(currencyField, currency) }),
    };
  }
  if (does === "backup") {
    if (words.length === 0) throw badJob(phrase("job.backupWhere"));
    return { does, to: words.join(" ") };
  }
  if (does !== "sync" && does !== "brief" && does !== "scorecard" && does !== "dream")
    throw badJob(sentences(phrase("job.kind", { kinds: JOB_KINDS }), didYouMean(does, JOB_KINDS)));
  if (words.length > 0) throw badJob(phrase("job.whenAfter", { does }));
  return { does };
}

/** Reads a line such as `withdraw 6,894 CNY at 09:00 on day 1 in Asia/Shanghai`. */
export function readJob(name: string, line: string, defaultZone: string | undefined): Job {
  const text = line.replaceAll("：", ":").replace(/\s+/g, " ").trim();
  const start = text.search(/ (?:at|every|\d+ (?:minute|hour)s?) |$/i);
  const work = readWork(text.slice(0, start));
  let rest = text.slice(start);
  const take = (clause: RegExp): string[] => {
    const [whole = "", ...parts] = clause.exec(rest) ?? [];
    rest = rest.replace(whole, "");
    return parts;
  };
  const [zone = defaultZone] = take(/ in (\S+)/i);
  const [from] = take(/ from (\S+)/i);
  const [count, unit = ""] = take(/ within (\d+) (minute|hour)s?/i);
  const job: Job = {
    ...work,
    name,
    line: text,
    timing: readTiming(rest.trim().toLowerCase(), zone),
    from: from ? field(dayField, from) : null,
    deadlineMinutes: count ? minutesIn(count, unit.toLowerCase()) : DEADLINE_MINUTES[work.does],
  };
  if (movesCash(job) && (job.timing.by !== "clock" || job.timing.times.length > 1))
    throw badJob(phrase("job.cashOnce"));
  return job;
}
