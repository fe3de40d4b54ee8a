import type { ReactNode } from "react";
import { useRead } from "../data/use-read.ts";
import { DocumentView, type PageDocument } from "../parts/document.tsx";
import { Choice, PageHead } from "../parts/panel.tsx";
import { Loaded } from "../parts/states.tsx";
import { go, linkTo } from "../shell/address.ts";
import { inWords } from "../wording.ts";

function Report({ name }: { name: string }): ReactNode {
  const read = useRead<{ document: PageDocument }>(`/documents/${name}`);
  return (
    <div className="panel">
      <Loaded read={read}>{({ document }) => <DocumentView document={document} />}</Loaded>
    </div>
  );
}

const choose = (name: string): void => go(linkTo(["reports", name]));

/** Every report that the server lists, as the command of its name shows it. */
export function ReportsView({ name }: { name: string | undefined }): ReactNode {
  const reports = useRead<{ reports: { name: string }[] }>("/documents", "nothing").data?.reports ?? [];
  const options = reports.map((report) => report.name);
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
