import type { ReactNode } from "react";
import { useRead } from "../data/use-read.ts";
import type { PageDocument } from "../parts/document.tsx";
import { Choice, PageHead } from "../parts/panel.tsx";
import { Sheets } from "../parts/sheets.tsx";
import { Loaded } from "../parts/states.tsx";
import { go, linkTo } from "../shell/address.ts";
import { inWords } from "../wording.ts";

const OWN_PAGES = ["brief", "plan", "risk", "tax", "history", "runs", "scorecard", "backtests", "tickets"];

function Report({ name }: { name: string }): ReactNode {
  const read = useRead<{ document: PageDocument }>(`/documents/${name}`);
  return <Loaded read={read}>{({ document }) => <Sheets document={document} />}</Loaded>;
}

const choose = (name: string): void => go(linkTo(["reports", name]));

/** Every other report that the server lists, as the command of its name shows it. */
export function ReportsView({ name }: { name: string | undefined }): ReactNode {
  const reports = useRead<{ reports: { name: string }[] }>("/documents", "nothing").data?.reports ?? [];
  const options = reports.flatMap((report) => (OWN_PAGES.includes(report.name) ? [] : report.name));
  const chosen = options.find((each) => each === name) ?? options[0];
  return (
    <>
      <PageHead
        title="Reports"
        aside={chosen && <Choice label="Report" options={options} chosen={chosen} choose={choose} wordsFor={inWords} />}
      >
        What the command of each name shows.
      </PageHead>
      {chosen && <Report key={chosen} name={chosen} />}
    </>
  );
}
