import * as z from "zod";
import { addAlert } from "../../../desk/alerts/alerts.ts";
import type { Booked } from "../../../desk/books/book.ts";
import { BOOKINGS } from "../../../desk/books/bookings.ts";
import type { Desk } from "../../../desk/desk.ts";
import { importStatement } from "../../../desk/import/import.ts";
import { type Operation, parseInput } from "../../../desk/operation.ts";
import { halt } from "../../../desk/orders/halt.ts";
import { sync } from "../../../desk/orders/orders.ts";
import { propose } from "../../../desk/orders/propose.ts";
import { reject } from "../../../desk/orders/tickets.ts";
import { rebalance } from "../../../desk/plans/rebalance.ts";
import { addedDocument } from "../../../documents/alerts.ts";
import { bookedDocument } from "../../../documents/booked.ts";
import { importDocument } from "../../../documents/import.ts";
import { haltDocument, syncDocument } from "../../../documents/orders.ts";
import { rebalanceDocument } from "../../../documents/plan.ts";
import { proposalDocument } from "../../../documents/tickets.ts";
import { refused } from "../../../domain/errors.ts";
import { shellWord } from "../../../domain/text.ts";
import { type Document, paragraph } from "../../../domain/words/document.ts";
import { phrase } from "../../../domain/words/phrase.ts";

/** What the page shows of an act, and the address of what it made, if it made anything. */
export interface Done {
  document: Document;
  made?: [page: "ticket" | "runs", id: string] | null;
  /** Of a preview: whether there is anything to book, and whether balances are lacking for it. */
  bookable?: "whole" | "lacking" | null;
}

export type Act = (desk: Desk, given: Record<string, unknown>) => Promise<Done>;

/** Each operation checks its own input. */
const act =
  <Result>(operation: Operation<z.ZodType, Result>, show: (result: Result, desk: Desk) => Done): Act =>
  async (desk, given) =>
    show(await operation.phrased(desk, given), desk);

const upload = z.looseObject({ file: z.string(), base64: z.base64(), commit: z.boolean().default(false) });

/** openInvest's files change settings and targets, so every file is previewed before it is booked. */
const importFile: Act = async (desk, given) => {
  const { file, base64, commit, ...options } = parseInput(upload, given);
  const asked = { ...options, file, bytes: Buffer.from(base64, "base64") };
  const preview = await importStatement.phrased(desk, asked);
  if (preview.settings.length > 0)
    throw refused("TERMINAL_ONLY", phrase("page.changesSettings", { file: shellWord(file) }));
  if (commit) return { document: importDocument(file, await importStatement.phrased(desk, { ...asked, commit })) };
  if (preview.added === 0) return { document: importDocument(file, preview) };
  // Its last line names the terminal's flag, where the page has a button.
  const document = importDocument(file, preview).slice(0, -1);
  return { document, bookable: preview.missing.length > 0 ? "lacking" : "whole" };
};

/** What the owner may do from the page once signed in, besides approving and starting a run. None sends a new order. */
export const ACTS: Record<string, Act> = {
  "/propose": act(propose, (result, { venue }) => ({
    document: proposalDocument(result, venue.name),
    made: result.ticket && ["ticket", result.ticket.id],
  })),
  "/rebalance": act(rebalance, (result, { venue }) => ({
    document: rebalanceDocument(result, venue.name),
    made: result.basket && ["ticket", result.basket.id],
  })),
  "/reject": act(reject, ({ id }) => ({ document: [paragraph(phrase("page.rejected", { id }))] })),
  "/halt": act(halt, (result) => ({ document: haltDocument(result) })),
  "/sync": act(sync, (result) => ({ document: syncDocument(result) })),
  "/alert": act(addAlert, (result) => ({ document: addedDocument(result) })),
  "/import": importFile,
  ...Object.fromEntries(
    Object.entries<Operation<z.ZodType, Booked>>(BOOKINGS).map(([path, booking]) => [
      path,
      act(booking, (booked) => ({ document: bookedDocument(booked) })),
    ]),
  ),
};
