import * as z from "zod";
import type { Entry } from "../../domain/entry.ts";
import { badInput } from "../../domain/errors.ts";
import { dayField } from "../../domain/fields.ts";
import { effectiveEntries } from "../../domain/ledger/entries.ts";
import { isPinned, lastClosedSession, marketDay } from "../../domain/market/calendar.ts";
import type { Currency } from "../../domain/money/currency.ts";
import type { Maybe } from "../../domain/money/unknown.ts";
import { DAY_MS, type Day, type Instant, instantOf } from "../../domain/time.ts";
import type { Text } from "../../domain/words/phrase.ts";
import { isPhrase, phrase } from "../../domain/words/phrase.ts";
import { lookAtAccount } from "../account/read-account.ts";
import { entriesThen } from "../account/state-then.ts";
import { statusOf } from "../account/status-of.ts";
import { readAlerts } from "../alerts/read-alerts.ts";
import type { Desk } from "../desk.ts";
import { operation } from "../operation.ts";
import { accountForPlan } from "../plans/rebalance.ts";
import { maybeDecimal } from "../shapes.ts";
import { type BriefEvent, EVENT_KINDS, eventsOf, type Start } from "./events.ts";
import { type Mark, markBefore, markShape, ownersMark } from "./mark.ts";
import { type Moves, movesSince } from "./movers.ts";
import { SAID_AS_TODO, type Todo, todoOf } from "./todo.ts";

const FIRST_BRIEF_DAYS = 30;

export interface Brief extends Moves {
  broker: string;
  currency: Currency;
  day: Day;
  /** The close that `gain` and `movers` count from. */
  since: Day;
  equity: Maybe;
  cash: Maybe;
  /** Oldest first. */
  events: BriefEvent[];
  /** Most urgent first. */
  todo: Todo[];
  warnings: Text[];
  /** Where the next brief starts, once this one has been read. */
  mark: Mark;
}

function firstMark({ clock }: Desk, entries: Entry[]): Mark {
  const before = (at: Instant): Instant => instantOf(Date.parse(at) - FIRST_BRIEF_DAYS * DAY_MS);
  const recorded = before(clock.wall());
  const seq = entries.findLast(({ recordedAt }) => recordedAt < recorded)?.seq ?? 0;
  return { seq, at: before(clock.now()), alerts: {} };
}

const closeOf = (start: Start): Day =>
  "after" in start ? start.after : isPinned(start.at) ? marketDay(start.at) : lastClosedSession(start.at).day;

/** The brief for a reader who has had all before `from`. It writes nothing. */
export async function briefFrom(desk: Desk, from: Start | null): Promise<Brief> {
  const view = await accountForPlan(desk, lookAtAccount);
  const { state, account } = view;
  const { at } = view.observed.marks;
  const entries = (await entriesThen(desk)).filter(({ seq }) => seq <= state.seq);
  const books = effectiveEntries(entries);
  const start = (from && ("after" in from ? from : markBefore(from, at))) ?? firstMark(desk, entries);
  const told = "after" in start ? {} : start.alerts;
  const since = closeOf(start);
  const status = statusOf(view);
  const [alerts, moves, { todo, problems }] = await Promise.all([
    readAlerts(desk, state.decisions.watching, told),
    movesSince(desk, view, books, since),
    todoOf(desk, view, status, entries),
  ]);
  const lastCrossings = alerts.flatMap(({ alert: { id, firedOn }, crossings }) => {
    const day = [firedOn ?? "", told[id] ?? "", crossings.at(-1)?.day ?? ""].sort()[2];
    return day ? [[id, day]] : [];
  });
  return {
    broker: account.broker,
    currency: account.currency,
    day: account.day,
    since,
    equity: account.equity,
    cash: account.cash,
    ...moves,
    events: eventsOf({ state, entries, books, crossings: alerts.flatMap(({ crossings }) => crossings) }, start, at),
    todo,
    warnings: [
      ...status.warnings.filter((text) => !(isPhrase(text) && SAID_AS_TODO.includes(text.phrase))),
      ...problems,
      ...alerts.flatMap((reading) => reading.problems),
    ],
    mark: { seq: state.seq, at, alerts: Object.fromEntries(lastCrossings) },
  };
}

export const brief = operation(
  {
    name: "brief",
    about:
      'Answers "what now?": what happened since the owner last looked (fills, stop-outs, dividends, alerts, what moved most), and what wants doing, most urgent first. With since, it starts at that day\'s close.',
    access: "read",
    syncFirst: true,
    input: z.strictObject({ since: dayField.optional() }),
    output: z.looseObject({
      equity: maybeDecimal,
      events: z.array(
        z.object({ day: z.string(), kind: z.enum(EVENT_KINDS), symbol: z.string().nullable(), text: z.string() }),
      ),
      todo: z.array(z.looseObject({ text: z.string(), command: z.string() })),
      warnings: z.array(z.string()),
      mark: markShape,
    }),
  },
  async (desk, { since }) => {
    const today = marketDay(desk.clock.now());
    if (since && since > today) throw badInput("BAD_INPUT", phrase("brief.sinceFuture", { since, today }));
    return briefFrom(desk, since ? { after: since } : await ownersMark(desk));
  },
);
