import * as z from "zod";
import { badInput } from "../../domain/errors.ts";
import { positiveDecimal, symbolField, yesOrNo } from "../../domain/fields.ts";
import { dec, tickOf } from "../../domain/money/decimal.ts";
import { draftTicket } from "../../domain/orders/draft-ticket.ts";
import { mandateFor } from "../../domain/orders/order-book.ts";
import type { Ticket } from "../../domain/orders/ticket.ts";
import type { Proposal } from "../../domain/rulebook/finding.ts";
import { checkOrder } from "../../domain/rulebook/rulebook.ts";
import { didYouMean } from "../../domain/text.ts";
import type { Venue } from "../../domain/trading/venue.ts";
import { venueLists } from "../../domain/trading/venue.ts";
import { phrase } from "../../domain/words/phrase.ts";
import { instrumentOf } from "../account/instrument.ts";
import type { AccountView } from "../account/read-account.ts";
import { syncAccount } from "../account/sync-account.ts";
import type { Desk } from "../desk.ts";
import { operation } from "../operation.ts";
import { riskShape, ticketShape } from "../shapes.ts";
import { newTicketId, refuseThePast, reviewed, ticketEntries } from "./issue-ticket.ts";

export const orderPrice = positiveDecimal.refine(
  (price) => dec(price).modulo(tickOf(price)).isZero(),
  "Give whole cents, or at most four places under 1",
);

const input = z.strictObject({
  side: z.enum(["buy", "sell"], "Give buy or sell"),
  symbol: symbolField,
  quantity: positiveDecimal,
  limit: orderPrice.optional(),
  stop: orderPrice.optional(),
  strategy: z.string().trim().max(100).optional(),
  gtc: yesOrNo.default(false),
});

type Asked = z.output<typeof input>;

/** Said now, since an exit takes its holding's stop away before the broker gets to refuse it. */
function checkForVenue(venue: Venue, { side, symbol, quantity, limit }: Asked): void {
  const { title: broker, quantityPlaces: places } = venue;
  if (side === "buy" && !venueLists(venue, symbol))
    throw badInput("NOT_TRADABLE", phrase("order.notListed", { broker, symbol }));
  if (dec(quantity).decimalPlaces() > places) throw badInput("BAD_INPUT", phrase("order.tooFine", { broker, places }));
  if (limit && !dec(quantity).isInteger() && !venue.limitOnFraction)
    throw badInput("FRACTIONAL", phrase("order.limitOnFraction", { broker }));
}

async function checkAsked(desk: Desk, asked: Asked): Promise<void> {
  const { side, symbol, stop, limit, gtc, strategy } = asked;
  checkForVenue(desk.venue, asked);
  if (side === "sell" && stop)
    throw badInput(
      "BAD_INPUT",
      `A sell takes no --stop. To set a stop, use "countersign protect ${symbol} --stop ${stop}".`,
    );
  if (gtc && !limit) throw badInput("BAD_INPUT", "--gtc keeps a limit order open, so it needs --limit.");
  if (desk.settings.assets[symbol]?.watchOnly)
    throw badInput("WATCH_ONLY", `${symbol} is watch-only in desk.md, so the desk does not trade it.`);
  if (!strategy) return;
  const known = (await desk.store.list("strategies")).flatMap((file) => /^(.+)\.md$/.exec(file)?.[1] ?? []);
  if (!known.includes(strategy)) {
    throw badInput("UNKNOWN_STRATEGY", `There is no strategies/${strategy}.md.${didYouMean(strategy, known)}`);
  }
}

function stopWarnings(
  { state }: AccountView,
  { symbol, side }: Asked,
  { stop, quote }: Pick<Ticket, "stop" | "quote">,
): string[] {
  const before = mandateFor(state, symbol)?.stop;
  if (side === "sell" || stop === null) return [];
  return [
    ...(before && !dec(before).equals(stop)
      ? [`Once it fills, the stop on all your ${symbol} moves from ${before} to ${stop}.`]
      : []),
    ...(quote && dec(stop).greaterThanOrEqualTo(quote)
      ? ["The stop is at or above the quote, so it would sell at once."]
      : []),
  ];
}

export const propose = operation(
  {
    name: "propose",
    about: "Checks the owner's own order against the rulebook, and makes a ticket unless it is vetoed.",
    access: "owner",
    changes: true,
    input,
    output: z.looseObject({ risk: riskShape, ticket: ticketShape.nullable() }),
  },
  async (desk, asked) => {
    const { side, symbol, quantity } = asked;
    await checkAsked(desk, asked);
    const view = await syncAccount(desk, [symbol]);
    const { state, account, rules, failures, syncJobAlive } = view;
    refuseThePast(desk, state);
    const instrument = instrumentOf(desk.settings, view, symbol);
    if (!instrument.position && failures[symbol]?.kind === "bad-input") throw failures[symbol];

    // An addition keeps its holding's strategy, and with it that strategy's exits.
    const strategy = asked.strategy ?? mandateFor(state, symbol)?.strategy ?? null;
    // Whole shares that are cut by a cap stay whole.
    const step = dec(quantity).isInteger() ? dec(instrument.step).ceil().toString() : instrument.step;
    const order: Proposal = {
      ...{ symbol, side, quantity, limit: asked.limit ?? null, stop: asked.stop ?? null, step },
      ...{ strategy, byOwner: true, ladder: null, rung: 0, accountId: account.id },
    };
    const ruling = checkOrder({ order, account, quote: instrument.pricing, rules });
    const risk = { decision: ruling.decision, findings: ruling.findings };
    if (ruling.decision === "VETO") return { risk, ticket: null };

    const drafted = draftTicket({
      ...{ id: newTicketId(desk), at: desk.clock.now(), runId: null, rationale: "Your own proposal.", dissent: [] },
      ...{ account, rules: rules.fingerprint, instrument, order, ruling, syncJobAlive },
      warnings: stopWarnings(view, asked, { stop: ruling.stop, quote: instrument.pricing?.price ?? null }),
      timeInForce: asked.gtc ? "gtc" : "day",
    });
    const ticket = await reviewed(desk, drafted);
    await desk.journal.transact((current) => ticketEntries(current, ticket));
    return { risk, ticket };
  },
);
