import { type ReactNode, useState } from "react";
import type { Entry } from "../../../src/domain/entry.ts";
import { cashChanges } from "../../../src/domain/ledger/cash-changes.ts";
import { isBookEntry, OPENING_TIME } from "../../../src/domain/ledger/entries.ts";
import type { Reply } from "../data/api.ts";
import { useRead } from "../data/use-read.ts";
import { Badge, Change, type Tone } from "../parts/marks.tsx";
import { Choice, PageHead } from "../parts/panel.tsx";
import { Empty, Loaded } from "../parts/states.tsx";
import { deskTime, formatMoney, inWords, longDay, plural } from "../wording.ts";

type Line = Entry & { summary: string };

const FIRST_LINES = 60;
const SOURCES = { Books: "/history", "Audit trail": "/log" } as const;

const KINDS: Partial<Record<Entry["type"], [string, Tone]>> = {
  deposit: ["Cash in", "plain"],
  withdrawal: ["Cash out", "plain"],
  income: ["Income", "good"],
  ticket: ["Ticket", "ink"],
  "ticket-closed": ["Ticket", "plain"],
  approval: ["Signed", "ink"],
  "order-intent": ["Order", "plain"],
  "order-state": ["Order", "plain"],
  "cancel-requested": ["Order", "plain"],
  protection: ["Stop", "plain"],
  verdict: ["Verdict", "plain"],
  alert: ["Alert", "warn"],
  halt: ["Halt", "bad"],
  "loss-halt": ["Halt", "bad"],
  resume: ["Desk", "plain"],
  desk: ["Desk", "plain"],
};

const runOf = (line: Line): string | null =>
  line.type === "verdict"
    ? line.record.runId
    : line.type === "ticket"
      ? line.ticket.runId
      : line.type === "alert"
        ? line.runId
        : null;

/** A paper desk's opening cash precedes every date. */
const dayOf = ({ effectiveAt }: Line): string =>
  effectiveAt === OPENING_TIME ? "At the start" : longDay(deskTime(effectiveAt).day);

function kindOf(line: Line): [string, Tone] {
  if (line.type !== "trade") return KINDS[line.type] ?? [isBookEntry(line) ? inWords(line.type) : "Desk", "plain"];
  return line.stopOut ? ["Stopped", "warn"] : line.side === "buy" ? ["Buy", "ink"] : ["Sell", "plain"];
}

function Row({ line }: { line: Line }): ReactNode {
  const [kind, tone] = kindOf(line);
  const moved = isBookEntry(line) ? cashChanges(line) : [];
  const runId = runOf(line);
  return (
    <li>
      <Badge tone={tone}>{kind}</Badge>
      <span>{runId ? <a href={`#/runs/${runId}`}>{line.summary}</a> : line.summary}</span>
      <span className="figure moved">
        {moved.map(([currency, change]) => (
          <Change key={currency} text={formatMoney(change, currency)} />
        ))}
      </span>
      <small className="figure roomy">#{line.seq}</small>
    </li>
  );
}

function Timeline({ lines }: { lines: Line[] }): ReactNode {
  if (lines.length === 0) return <Empty command="deposit 1000">The books are empty.</Empty>;
  const days: { day: string; key: number; lines: Line[] }[] = [];
  for (const line of lines.toReversed()) {
    if (days.at(-1)?.day !== dayOf(line)) days.push({ day: dayOf(line), key: line.seq, lines: [] });
    days.at(-1)?.lines.push(line);
  }
  return days.map(({ day, key, lines: those }) => (
    <div key={key} className="day">
      <h2>{day}</h2>
      <ul>
        {those.map((line) => (
          <Row key={line.seq} line={line} />
        ))}
      </ul>
    </div>
  ));
}

function Chain(): ReactNode {
  const { data, problem } = useRead<Reply<"/log/verify">>("/log/verify");
  if (problem) return `The journal could not be verified. ${problem}`;
  return data
    ? `The journal's hash chain is intact through ${plural(data.entries, "entry", "entries")}.`
    : "Verifying the journal…";
}

export function HistoryView(): ReactNode {
  const [source, choose] = useState<keyof typeof SOURCES>("Books");
  const [limit, setLimit] = useState(FIRST_LINES);
  const read = useRead<{ entries: Line[]; total: number }>(`${SOURCES[source]}?limit=${limit}`);
  return (
    <>
      <PageHead
        title="History"
        aside={
          <Choice label="What to show" options={["Books", "Audit trail"] as const} chosen={source} choose={choose} />
        }
      >
        <Chain />
      </PageHead>
      <div className="panel">
        <Loaded read={read}>{({ entries }) => <Timeline lines={entries} />}</Loaded>
        {limit < (read.data?.total ?? 0) && (
          <button type="button" className="more" onClick={() => setLimit(limit * 4)}>
            Show earlier entries
          </button>
        )}
      </div>
    </>
  );
}
