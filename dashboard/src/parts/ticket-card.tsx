import type { ReactNode } from "react";
import type { TicketPage } from "../../../src/documents/ticket-page.ts";
import type { Spoken } from "../../../src/domain/words/phrase.ts";
import type { Overview, Reply } from "../data/api.ts";
import { type Read, useRead } from "../data/use-read.ts";
import { linkTo } from "../shell/address.ts";
import { DocumentView } from "./document.tsx";
import { Badge } from "./marks.tsx";
import { Command, Loaded } from "./states.tsx";
import "../acts/button.css";

export type Card = Spoken<TicketPage>;

export const cardPath = (id: string): string => `/documents/tickets/${encodeURIComponent(id)}`;

export const useCard = (id: string): Read<Card> => useRead<Card>(cardPath(id));

const TONES = { strong: "ink", muted: "plain", good: "good", warn: "warn" } as const;

export const Standing = ({ card: { tone, label } }: { card: Card }): ReactNode => (
  <Badge tone={TONES[tone]}>{label}</Badge>
);

export const DebateLink = ({ card: { debate } }: { card: Card }): ReactNode =>
  debate && (
    <a className="to-debate whole" href={linkTo(["runs", ...debate])}>
      See the debate
    </a>
  );

/** A ticket, or its whole basket, among other things. It is answered on its own page, where nothing else shows. */
export function TicketCard({ ticket }: { ticket: Overview["tickets"][number] }): ReactNode {
  const id = ticket.basket ?? ticket.id;
  const read = useCard(id);
  const hasPasskey = Boolean(useRead<Reply<"/passkeys">>("/passkeys").data?.passkeys.length);
  const page = linkTo(["ticket", id]);
  return (
    <article className={read.data?.digest ? "ticket open" : "ticket"} aria-label={`Ticket ${id}`}>
      <Loaded read={read}>
        {(card) => (
          <>
            <Standing card={card} />
            <DocumentView document={card.document} />
            <footer>
              {card.digest && hasPasskey && (
                <a className="button" href={page}>
                  Answer it
                </a>
              )}
              {card.digest && <Command words={`approve ${id}`} />}
              <p className="muted">
                {card.digest ? "Nothing is sent until you approve." : <a href={page}>What became of it</a>}{" "}
                <DebateLink card={card} />
              </p>
            </footer>
          </>
        )}
      </Loaded>
    </article>
  );
}
