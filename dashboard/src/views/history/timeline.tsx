import type { ReactNode } from "react";
import { type HistoryKind, kindOf } from "../../../../src/domain/history/kinds.ts";
import { cashChanges } from "../../../../src/domain/ledger/cash-changes.ts";
import { isBookEntry } from "../../../../src/domain/ledger/entries.ts";
import type { Reply } from "../../data/api.ts";
import { inOrder } from "../../parts/in-order.tsx";
import { Badge, Change, type Tone, unbroken } from "../../parts/marks.tsx";
import { linkTo } from "../../shell/address.ts";
import { formatMoney, inWords, longDay, shortDay } from "../../wording.ts";

type Row = Reply<"/history">["entries"][number];

const TONES: Partial<Record<HistoryKind, Tone>> = { income: "good", order: "plain" };

function badgeOf(row: Row): [string, Tone] {
  if (row.told?.takenBackBy) return ["Undone", "warn"];
  if (row.type === "trade") return row.stopOut ? ["Stopped", "warn"] : [inWords(row.side), "ink"];
  if (row.type === "halt" || row.type === "loss-halt") return ["Halt", "bad"];
  if (row.type === "alert") return ["Alert", "warn"];
  const kind = kindOf(row);
  return [inWords(kind === "order" ? "ticket" : kind), TONES[kind] ?? "plain"];
}

function linkOf(row: Row): string | null {
  if (row.type === "verdict") return linkTo(["runs", row.record.runId, row.record.symbol]);
  if (row.type === "alert") return linkTo(["runs", row.runId, row.alert.symbol]);
  return row.told?.ticketId ? linkTo(["ticket", row.told.ticketId]) : null;
}

function Line({ row, isOpen }: { row: Row; isOpen: boolean }): ReactNode {
  const [[kind, tone], link, story] = [badgeOf(row), linkOf(row), row.told?.story ?? []];
  const moved = isBookEntry(row) ? cashChanges(row) : [];
  return (
    <li className={row.told?.takenBackBy ? "undone" : undefined}>
      <Badge tone={tone}>{kind}</Badge>
      <span className="what">{link ? <a href={link}>{unbroken(row.summary)}</a> : unbroken(row.summary)}</span>
      <span className="figure moved">
        {moved.map(([currency, change]) => (
          <Change key={currency} text={formatMoney(change, currency)} />
        ))}
      </span>
      <small className="figure number">#{row.seq}</small>
      {story.length > 0 && (
        <details className="story" open={isOpen}>
          <summary>From the ticket on</summary>
          <ol>
            {inOrder(story, ({ date, text }) => (
              <li>
                <small>{date ? shortDay(date) : "Now"}</small>
                <span>{unbroken(text)}</span>
              </li>
            ))}
          </ol>
        </details>
      )}
    </li>
  );
}

/** Entries by day, the newest first. */
export function Timeline({ rows, withStories = false }: { rows: Row[]; withStories?: boolean }): ReactNode {
  const days: { date: Row["date"]; key: number; rows: Row[] }[] = [];
  for (const row of rows.toReversed()) {
    if (days.at(-1)?.date !== row.date) days.push({ date: row.date, key: row.seq, rows: [] });
    days.at(-1)?.rows.push(row);
  }
  return (
    <div className="timeline">
      {days.map(({ date, key, rows: those }) => (
        <div key={key} className="day">
          <h2>{date ? longDay(date) : "At the start"}</h2>
          <ul>
            {those.map((row) => (
              <Line key={row.seq} row={row} isOpen={withStories} />
            ))}
          </ul>
        </div>
      ))}
    </div>
  );
}
