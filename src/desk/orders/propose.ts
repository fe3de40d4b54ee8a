import * as z from "zod";
import { badInput } from "../../domain/errors.ts";
import { symbolField, yesOrNo } from "../../domain/fields.ts";
import { dec } from "../../domain/money/decimal.ts";
import { formatShare } from "../../domain/money/format.ts";
import { draftTicket } from "../../domain/orders/draft-ticket.ts";
import type { Proposal } from "../../domain/rulebook/finding.ts";
import { proposalOf } from "../../domain/rulebook/finding.ts";
import { checkOrder } from "../../domain/rulebook/rulebook.ts";
import { trailOf } from "../../domain/strategy/stops.ts";
import type { Strategy } from "../../domain/strategy/strategy.ts";
import type { Venue } from "../../domain/trading/venue.ts";
import { venueLists } from "../../domain/trading/venue.ts";
import { phrase, sentences } from "../../domain/words/phrase.ts";
import { instrumentOf } from "../account/instrument.ts";
import { syncAccount } from "../account/sync-account.ts";
import { lotsField, pickLots } from "../books/named-lots.ts";
import type { Desk } from "../desk.ts";
import { operation } from "../operation.ts";
import { loadStrategies, strategyNamed } from "../runs/load-strategies.ts";
import { riskShape, ticketShape } from "../shapes.ts";
import { noteField, ownersThesis, wrongIfField } from "../thesis/state-thesis.ts";
import {
  amountField,
  orderPrice,
  quantityOf,
  sizeField,
  stopAndTrail,
  stopField,
  stopLevel,
  trailField,
} from "./as-said.ts";
import { completed, refuseThePast, ticketEntries, ticketStamp } from "./issue-ticket.ts";

const input = z.strictObject({
  side: z.enum(["buy", "sell"]),
  symbol: symbolField,
  quantity: sizeField.optional(),
  amount: amountField.optional(),
  limit: orderPrice.optional(),
  stop: stopField.optional(),
  trail: trailField.optional(),
  strategy: z.string().trim().max(100).optional(),
  gtc: yesOrNo.default(false),
  note: noteField.optional(),
  wrongIf: wrongIfField,
  lots: lotsField.optional(),
});

type Asked = z.output<typeof input>;

/** Said now, since an exit takes its holding's stop away before the broker gets to refuse it. */
function checkForVenue(venue: Venue, { quantity, limit }: Proposal): void {
  const { title: broker, quantityPlaces: places } = venue;

  if (dec(quantity).decimalPlaces() > places) throw badInput("BAD_INPUT", phrase("order.tooFine", { broker, places }));
  if (limit && !dec(quantity).isInteger() && !venue.limitOnFraction)
    throw badInput("FRACTIONAL", phrase("order.limitOnFraction", { broker }));
}

/** Gives the strategy that the order names. */
async function checkAsked(desk: Desk, asked: Asked): Promise<Strategy | null> {
  const { side, symbol, stop, limit, gtc, strategy } = asked;
  if (side === "buy" && !venueLists(desk.venue, symbol))
    throw badInput("NOT_TRADABLE", phrase("order.notListed", { broker: desk.venue.title, symbol }));
  if (side === "sell" && stop)
    throw badInput(
      "BAD_INPUT",
      phrase("order.sellHasNoStop", { symbol, stop: typeof stop === "string" ? stop : formatShare(stop.below) }),
    );
  if (asked.wrongIf.length > 0 && (!asked.note || side === "sell"))
    throw badInput("BAD_INPUT", phrase("thesis.needsNote"));
  if (gtc && !limit) throw badInput("BAD_INPUT", phrase("order.gtcNeedsLimit"));
  if (desk.settings.assets[symbol]?.watchOnly) throw badInput("WATCH_ONLY", phrase("order.watchOnly", { symbol }));
  if (!strategy) return null;
  const named = strategyNamed(await loadStrategies(desk), strategy);
  if (named.plan) throw badInput("BAD_INPUT", phrase("plan.notForOneOrder", { strategy }));
  return named;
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
  async (desk, said) => {
    const { trail: typed, ...withStop } = stopAndTrail(said);
    const asked = { ...said, ...withStop };
    const { side, symbol, note, wrongIf } = asked;
    const size = asked.quantity ?? asked.amount;
    if (!size || (asked.quantity && asked.amount)) throw badInput("BAD_INPUT", phrase("order.oneSize"));
    const named = await checkAsked(desk, asked);
    const thesis = note && side === "buy" ? [await ownersThesis(desk, { symbol, note, wrongIf })] : [];
    const trail = typed ?? (named && trailOf(named)) ?? undefined;
    const view = await syncAccount(desk, [symbol]);
    const { state, account, rules, failures } = view;
    refuseThePast(desk, state);
    const instrument = instrumentOf(desk.settings, view, symbol);
    if (!instrument.position && failures[symbol]?.kind === "bad-input") throw failures[symbol];

    const { strategy = null, limit = null } = asked;
    // An addition keeps its holding's stop. A target asset needs none on its ticket for that.
    const isTarget = rules.targets.some((target) => target.symbol === symbol);
    const price = limit ?? (side === "buy" ? instrument.pricing?.ask : null) ?? instrument.pricing?.price;
    const kept = side === "buy" && !isTarget ? (instrument.mandate?.stop ?? null) : null;
    const stop = asked.stop ? stopLevel(asked.stop, symbol, price) : kept;
    const isWholeOnly = stop !== null || (limit !== null && !desk.venue.limitOnFraction);
    const quantity = quantityOf(
      size,
      side,
      account,
      instrument,
      price,
      isWholeOnly ? dec(instrument.step).ceil().toString() : instrument.step,
    );
    // Whole shares that are cut by a cap stay whole.
    const step = dec(quantity).isInteger() ? dec(instrument.step).ceil().toString() : instrument.step;
    const order = proposalOf(account, { symbol, side, quantity, limit, stop, trail, step, strategy, byOwner: true });
    checkForVenue(desk.venue, order);
    const ruling = checkOrder({ order, account, quote: instrument.pricing, rules });
    const risk = { decision: ruling.decision, findings: ruling.findings };
    if (ruling.decision === "VETO") return { risk, ticket: null };

    const drafted = draftTicket({
      ...ticketStamp(desk, view),
      rationale: sentences(phrase("ticket.yourOwn"), note),
      instrument,
      order,
      ruling,
      picked: asked.lots && pickLots(desk, { ...order, quantity: ruling.quantity }, instrument.position, asked.lots),
      timeInForce: asked.gtc ? "gtc" : "day",
    });
    const ticket = await completed(desk, view, drafted);
    await desk.journal.transact((current) => [
      ...thesis.map((fact) => ({ ...fact, ticketId: ticket.id })),
      ...ticketEntries(current, ticket),
    ]);
    return { risk, ticket };
  },
);
