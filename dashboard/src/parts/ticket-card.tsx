import type { ReactNode } from "react";
import type { Ticket } from "../../../src/domain/orders/ticket.ts";
import type { Spoken } from "../../../src/domain/words/phrase.ts";
import type { Overview } from "../data/api.ts";
import { formatMoney, formatPrice, longDay, moment, percent, plural } from "../wording.ts";
import { Badge, Change } from "./marks.tsx";
import { Stats } from "./panel.tsx";
import { Command } from "./states.tsx";

function termsOf({ type, limit, stop, timeInForce, quote }: Spoken<Ticket>): string {
  const how = { market: "At market", limit: `Limit ${formatPrice(limit)}`, stop: `Stop at ${formatPrice(stop)}` }[type];
  return `${how}, ${timeInForce === "gtc" ? "until cancelled" : "for the day"} · last price ${formatPrice(quote)}`;
}

function Figures({ ticket }: { ticket: Spoken<Ticket> }): ReactNode {
  const { side, stop, limit, quote, estimatedCost, currency, weightAfter, atRisk, sale } = ticket;
  const entry = limit ?? quote;
  const items: Parameters<typeof Stats>[0]["items"] = [
    [side === "buy" ? "Cost, about" : "Proceeds, about", formatMoney(estimatedCost), currency],
    ["Weight after", percent(weightAfter), "of equity"],
  ];
  const depth = stop && entry && `${percent(1 - Number(stop) / Number(entry))} below entry`;
  if (side === "buy") items.push(["Stop", stop ? formatPrice(stop) : "None", stop ? depth : "a target asset"]);
  if (atRisk) items.push(["At risk", formatMoney(atRisk), "a gap can cost more"]);
  if (sale) items.push(["Gain", <Change key="gain" text={formatMoney(sale.gain)} />, `by ${sale.method} lots`]);
  return <Stats items={items} />;
}

function notesOf(ticket: Spoken<Ticket>): [string, string[]][] {
  const { strategy, rationale, dissent, warnings, review, ladder, rung, exchange, sale, currency } = ticket;
  const rungs = ladder?.rungs.map(({ quantity, price }) => `${quantity} at ${formatPrice(price)}`).join(", then ");
  const lots = sale?.lots.map(
    ({ quantity, acquired, gain, daysHeld }) =>
      `${quantity} from ${longDay(acquired)}, held ${plural(daysHeld, "day")}: ${formatMoney(gain, currency)}`,
  );
  const changed =
    exchange && `${formatMoney(exchange.amount, exchange.currency)} into ${formatMoney(exchange.toAmount, currency)}`;
  const notes: [string, (string | null | undefined)[]][] = [
    ["Strategy", [strategy]],
    ["Ladder", [rungs && `Rung ${rung + 1} of ${rungs}`]],
    ["Exchange", [changed]],
    ["Lots", lots ?? []],
    ["Why", [rationale]],
    ["Dissent", dissent],
    ["Warning", warnings],
    ["Broker", [...(review?.alerts ?? []), review?.disclosure]],
  ];
  return notes.flatMap(([label, given]) => {
    const texts = given.flatMap((text) => text || []);
    return texts.length > 0 ? [[label, texts]] : [];
  });
}

export function TicketCard({ ticket, desk }: { ticket: Spoken<Ticket>; desk: Overview }): ReactNode {
  const { id, side, quantity, symbol, runId, expiresAt } = ticket;
  const isOpen = desk.tickets.some((open) => open.id === id);
  return (
    <article className={isOpen ? "ticket open" : "ticket"} aria-label={`Ticket ${id}`}>
      <header>
        <Badge tone={isOpen ? "ink" : "plain"}>{isOpen ? "Awaiting your signature" : "No longer open"}</Badge>
        <span className="muted">Ticket {id}</span>
      </header>
      <h2>
        {side === "buy" ? "Buy" : "Sell"} {quantity} {symbol}
      </h2>
      <p className="muted">{termsOf(ticket)}</p>
      <Figures ticket={ticket} />
      <dl className="notes">
        {notesOf(ticket).map(([label, texts]) => (
          <div key={label} className={label === "Warning" ? "caution" : undefined}>
            <dt>{label}</dt>
            <dd>{texts.join("\n")}</dd>
          </div>
        ))}
      </dl>
      {isOpen && (
        <footer>
          <Command words={`approve ${id}${desk.asOf ? ` --as-of ${desk.asOf}` : ""}`} />
          <p className="muted">
            Nothing is sent until you run this in the desk's folder. It expires {moment(expiresAt)}.{" "}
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
