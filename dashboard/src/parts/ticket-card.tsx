import type { ReactNode } from "react";
import type { Overview } from "../data/api.ts";
import { useRead } from "../data/use-read.ts";
import { DocumentView, type PageDocument } from "./document.tsx";
import { Badge } from "./marks.tsx";
import { Command, Loaded } from "./states.tsx";

export function TicketCard({
  ticket: { symbol, runId, ...ticket },
  desk,
}: {
  ticket: Overview["tickets"][number];
  desk: Overview;
}): ReactNode {
  const id = ticket.basket ?? ticket.id;
  const isOpen = desk.tickets.some((open) => open.id === ticket.id);
  const card = useRead<{ document: PageDocument }>(`/documents/tickets/${id}`, "nothing");
  return (
    <article className={isOpen ? "ticket open" : "ticket"} aria-label={`Ticket ${id}`}>
      <Badge tone={isOpen ? "ink" : "plain"}>{isOpen ? "Awaiting your signature" : "No longer open"}</Badge>
      <Loaded read={card}>{({ document }) => <DocumentView document={document} />}</Loaded>
      {isOpen && card.data && (
        <footer>
          <Command words={`approve ${id}`} />
          <p className="muted">
            Nothing is sent until you run this.{" "}
            {runId && (
              <a className="to-debate whole" href={`#/runs/${runId}/${encodeURIComponent(symbol)}`}>
                See the debate
              </a>
            )}
          </p>
        </footer>
      )}
    </article>
  );
}
