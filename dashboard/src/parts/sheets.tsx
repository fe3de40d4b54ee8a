import type { ReactNode } from "react";
import { DocumentView, type PageDocument } from "./document.tsx";
import { inOrder } from "./in-order.tsx";
import { Warnings } from "./states.tsx";

/** A document cut at its headings. */
export function sectionsOf(document: PageDocument): PageDocument[] {
  const starts = document.flatMap(({ kind }, place) => (place === 0 || kind === "heading" ? place : []));
  return starts.map((start, place) => document.slice(start, starts[place + 1]));
}

/** A report as a page: its warnings first, then a panel for each section. A lead's facts are set large. */
export function Sheets({ document }: { document: PageDocument }): ReactNode {
  const warnings = document.flatMap((block) => (block.kind === "warnings" ? block.items : []));
  return (
    <>
      <Warnings title="Warning" texts={warnings} />
      {inOrder(sectionsOf(document.filter(({ kind }) => kind !== "warnings")), (section) => (
        <section className={section[0]?.kind === "heading" ? "panel" : "panel lead"}>
          <DocumentView document={section} />
        </section>
      ))}
    </>
  );
}
