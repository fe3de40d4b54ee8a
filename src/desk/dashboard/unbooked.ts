import { describeBooked } from "../../domain/ledger/describe.ts";
import { marketDay } from "../../domain/market/calendar.ts";
import { formatPrice } from "../../domain/money/format.ts";
import type { OrderReport } from "../../domain/orders/activity.ts";
import { describeTerms, isLive } from "../../domain/orders/order.ts";
import { phrase, type Text, termOf } from "../../domain/words/phrase.ts";
import { isInThePast } from "../account/state-then.ts";
import type { Desk } from "../desk.ts";

export interface Unbooked {
  symbol: string | null;
  /** The order that is no longer working, if it is about one. */
  orderId: string | null;
  text: Text;
}

function newsOf(report: OrderReport): Text {
  const [{ symbol, state, type, fills }, terms] = [report, describeTerms(report)];
  const fill = fills[0] && { day: marketDay(fills[0].at), price: formatPrice(fills[0].price) };
  if (!fill) return phrase("unbooked.ended", { terms, state: termOf(state) });
  return type === "stop" ? phrase("unbooked.stop", { symbol, ...fill }) : phrase("unbooked.fill", { terms, ...fill });
}

/** What the next sync will book. The desk's own paper broker works it out from the bars, so asking changes nothing. */
export async function unbookedOnPaper(desk: Desk): Promise<Unbooked[]> {
  const { broker, venue, journal, clock } = desk;
  if (!broker || venue.books !== "desk" || isInThePast(desk, await journal.read())) return [];
  const { orders, events } = await broker.activity(clock.now());
  return [
    ...orders
      .filter((report) => !isLive(report))
      .map((report) => ({ symbol: report.symbol, orderId: report.clientId, text: newsOf(report) })),
    ...events.map(({ at, fact }) => ({
      symbol: ("symbol" in fact && fact.symbol) || null,
      orderId: null,
      text: phrase("unbooked.event", { what: describeBooked(fact), day: marketDay(at) }),
    })),
  ];
}
