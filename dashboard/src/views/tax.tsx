import type { ReactNode } from "react";
import type { Overview } from "../data/api.ts";
import { useReport } from "../data/use-report.ts";
import { Choice, PageHead } from "../parts/panel.tsx";
import { Sheets } from "../parts/sheets.tsx";
import { Loaded } from "../parts/states.tsx";
import { useChoice } from "../shell/address.ts";

/** A tax year need not be the calendar's, so the server says which one is running. */
const RUNNING = "Now";
const YEARS_BACK = [1, 2, 3];

export function TaxView({ desk }: { desk: Overview }): ReactNode {
  const years = [RUNNING, ...YEARS_BACK.map((back) => String(Number(desk.day.slice(0, 4)) - back))];
  const [year, choose] = useChoice("year", years, RUNNING);
  const read = useReport("tax", { year: year === RUNNING ? undefined : year });
  return (
    <>
      <PageHead title="Tax" aside={<Choice label="Tax year" options={years} chosen={year} choose={choose} />}>
        A year's gains and income, and the losses that could be taken.
      </PageHead>
      <Loaded read={read}>{({ document }) => <Sheets document={document} />}</Loaded>
    </>
  );
}
