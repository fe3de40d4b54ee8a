import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useReducer } from "react";
import { queries } from "../data/connection.ts";
import { useBeat } from "../data/use-beat.ts";
import { DocumentView } from "../parts/document.tsx";
import { Pulse } from "../parts/marks.tsx";
import { Command, Loaded } from "../parts/states.tsx";
import { type Card, cardPath, DebateLink, Standing, useCard } from "../parts/ticket-card.tsx";
import { linkTo } from "../shell/address.ts";
import { Announced, Problem, SignIn, WithPasskey } from "./parts.tsx";
import { act, approve, mayAct, type Result } from "./passkey.ts";

interface Props {
  card: Card;
  isBusy: boolean;
  perform(work: () => Promise<Result>): void;
}

/** Signing in and approving are two taps, so that the owner knows which prompt sends the order. */
function Answers({ card: { id, digest }, isBusy, perform }: Props): ReactNode {
  const [, showAgain] = useReducer((count: number) => count + 1, 0);
  useBeat(5000);
  return (
    <div className="stack">
      {mayAct() && digest ? (
        <button type="button" className="button" disabled={isBusy} onClick={() => perform(() => approve(id, digest))}>
          Approve with your passkey
        </button>
      ) : (
        <SignIn label="Sign in to approve" onDone={showAgain} />
      )}
      <button
        type="button"
        className="button quiet"
        disabled={isBusy}
        onClick={() => perform(() => act("/reject", { id }))}
      >
        Reject
      </button>
    </div>
  );
}

const FollowUps = ({ card: { isUnderWay, toRecord }, isBusy, perform }: Props): ReactNode =>
  (isUnderWay || toRecord.length > 0) && (
    <WithPasskey>
      {isUnderWay && (
        <button type="button" className="button quiet" disabled={isBusy} onClick={() => perform(() => act("/sync"))}>
          Ask the broker now
        </button>
      )}
      {toRecord.map((fill) => (
        <a key={fill.ticket} className="button quiet" href={linkTo(["act", "record", "trade"], fill)}>
          Record the fill of {fill.symbol}
        </a>
      ))}
    </WithPasskey>
  );

function Sheet({ card }: { card: Card }): ReactNode {
  const { mutate, data, error, isPending } = useMutation({
    mutationFn: (work: () => Promise<Result>) => work(),
    // The buttons stay off until the card says what became of it.
    onSettled: () => queries.invalidateQueries({ queryKey: ["desk", cardPath(card.id)] }),
  });
  const props = { card, isBusy: isPending, perform: mutate };
  const isOpen = card.digest !== null;
  const news = (
    <>
      {isPending && (
        <p className="muted" role="status">
          <Pulse /> Working. An order is followed for up to a minute, until it has its stop.
        </p>
      )}
      <Problem error={error} />
      {data && (
        <Announced>
          <DocumentView document={data.document} />
          {data.made && (
            <a className="button" href={linkTo(data.made)}>
              See the smaller order that would pass
            </a>
          )}
        </Announced>
      )}
    </>
  );
  return (
    <>
      <div className="page-head">
        <h1>{isOpen ? "Countersign" : "What became of it"}</h1>
        <Standing card={card} />
      </div>
      {!isOpen && (
        <section className="panel stack outcome" aria-label="Outcome">
          {news}
          {card.outcome.length > 0 && <DocumentView document={card.outcome} />}
          <FollowUps {...props} />
        </section>
      )}
      <article className={isOpen ? "ticket open" : "ticket"} aria-label={`Ticket ${card.id}`}>
        <DocumentView document={card.document} />
        {isOpen && (
          <footer>
            {news}
            <WithPasskey>
              <Answers {...props} />
            </WithPasskey>
            <p className="muted">Or approve it at a terminal:</p>
            <Command words={`approve ${card.id}`} />
          </footer>
        )}
      </article>
      <DebateLink card={card} />
    </>
  );
}

/** One ticket or basket, where a chat notice's link leads. */
export function TicketView({ id }: { id: string }): ReactNode {
  return (
    <div className="narrow">
      <Loaded read={useCard(id)}>{(card) => <Sheet card={card} />}</Loaded>
    </div>
  );
}
