import type { ReactNode } from "react";
import { HISTORY_KINDS, type HistoryKind } from "../../../../src/domain/history/kinds.ts";
import type { Reply } from "../../data/api.ts";
import { useRead } from "../../data/use-read.ts";
import { Filter } from "../../parts/filter.tsx";
import { Choice, PageHead } from "../../parts/panel.tsx";
import { Empty, Loaded } from "../../parts/states.tsx";
import { linkTo, queryOf, useAddress, useChoice, useLength } from "../../shell/address.ts";
import { plural } from "../../wording.ts";
import { Timeline } from "./timeline.tsx";

const [FIRST_ROWS, MOST_ROWS] = [60, 3840];

const KINDS: Record<HistoryKind, string> = {
  all: "All",
  order: "Orders",
  trade: "Trades",
  cash: "Cash",
  income: "Income",
  fee: "Fees",
  action: "Corporate actions",
  verdict: "Verdicts",
  other: "Other",
};

function Chain(): ReactNode {
  const { data, problem } = useRead<Reply<"/log/verify">>("/log/verify");
  if (problem) return `The journal could not be verified. ${problem}`;
  return data
    ? `The journal's hash chain is intact through ${plural(data.entries, "entry", "entries")}.`
    : "Verifying the journal…";
}

export function HistoryView(): ReactNode {
  const { symbol, text, from, to } = useAddress().filters;
  const [kind, choose] = useChoice("kind", HISTORY_KINDS, "all");
  const [limit, lengthen] = useLength(FIRST_ROWS, MOST_ROWS);
  const search = { symbol: symbol?.trim(), text, from, to };
  const read = useRead<Reply<"/history">>(`/history${queryOf({ ...search, kind, limit: String(limit) })}`);
  const isSearch = kind !== "all" || Object.values(search).some(Boolean);
  return (
    <>
      <PageHead title="History">{(read.data || read.problem) && <Chain />}</PageHead>
      <search className="panel filters">
        <Filter name="text" label="Words" placeholder="A note, figure or id" />
        <Filter name="symbol" label="Symbol" />
        <Filter name="from" label="From" type="date" />
        <Filter name="to" label="To" type="date" />
        <Choice label="Kind" options={HISTORY_KINDS} chosen={kind} choose={choose} wordsFor={(each) => KINDS[each]} />
      </search>
      <div className="panel">
        <Loaded read={read}>
          {({ entries, total }) => (
            <>
              <p className="count muted" role="status">
                {total > entries.length && `The latest ${entries.length} of `}
                {plural(total, "entry", "entries")}
                {isSearch && <a href={linkTo(["history"])}>Clear the search</a>}
              </p>
              {total === 0 && !isSearch && <Empty command="deposit 1000">The books are empty.</Empty>}
              <Timeline rows={entries} withStories={kind === "order"} />
              {total > entries.length && lengthen && (
                <button type="button" className="more" onClick={lengthen}>
                  Show earlier entries
                </button>
              )}
            </>
          )}
        </Loaded>
      </div>
    </>
  );
}
