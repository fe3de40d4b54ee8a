import type { ResultOf } from "../desk/operation.ts";
import type { propose } from "../desk/orders/propose.ts";
import { tickets } from "../desk/orders/tickets.ts";
import type { Basket } from "../domain/orders/basket.ts";
import type { Ticket } from "../domain/orders/ticket.ts";
import type { Finding } from "../domain/rulebook/finding.ts";
import type { Block, Cell, Document } from "../domain/words/document.ts";
import { labelled, nextStep, paragraph, toned } from "../domain/words/document.ts";
import type { Text } from "../domain/words/phrase.ts";
import { phrase } from "../domain/words/phrase.ts";
import { askingCard, askingsOf } from "./basket.ts";
import { defineReport } from "./report.ts";
export const approveStep = ({ id }: Pick<Ticket, "id">): Block => nextStep(phrase("card.approve"), `approve ${id}`);

/** Each card, with the command that approves it. */
export const ticketsDocument = (tickets: Ticket[], broker: string, baskets: (Basket | null)[] = []): Document =>
  tickets.length > 0
    ? askingsOf(tickets, baskets).flatMap((asking) => [askingCard(asking, broker), approveStep(asking)])
    : [nextStep(phrase("card.noneWaiting"), "run")];

export const findingsBlock = (findings: Finding[]): Block =>
  labelled(
    ...findings.map(({ code, outcome, message }): [Text, Cell] => [
      code,
      outcome === "veto" ? message : toned("muted", message),
    ]),
  );

export const proposalDocument = ({ ticket, risk }: ResultOf<typeof propose>, broker: string): Document =>
  ticket
    ? ticketsDocument([ticket], broker)
    : [paragraph(toned("bad", phrase("card.vetoed"))), findingsBlock(risk.findings)];

export const report = defineReport({
  operation: tickets,
  about: phrase("about.tickets"),
  document: (result, { venue }) => [
    ...result.otherDays.map((text) => paragraph(toned("muted", text))),
    ...ticketsDocument(result.tickets, venue.name, result.baskets),
  ],
});
