import * as z from "zod";
import { badInput } from "../../domain/errors.ts";
import { positiveDecimal, symbolField, yesOrNo } from "../../domain/fields.ts";
import { dec, tickOf } from "../../domain/money/decimal.ts";
import { draftTicket } from "../../domain/orders/draft-ticket.ts";
import { proposalOf } from "../../domain/rulebook/finding.ts";
import { checkOrder } from "../../domain/rulebook/rulebook.ts";
import type { Venue } from "../../domain/trading/venue.ts";
import { venueLists } from "../../domain/trading/venue.ts";
import { hint } from "../../domain/words/hint.ts";
import { phrase } from "../../domain/words/phrase.ts";
import { instrumentOf } from "../account/instrument.ts";
import { syncAccount } from "../account/sync-account.ts";
import { strategyNamed } from "../backtests/backtest.ts";
import type { Desk } from "../desk.ts";
import { operation } from "../operation.ts";
import { loadStrategies } from "../runs/load-strategies.ts";
import { riskShape, ticketShape } from "../shapes.ts";
import { refuseThePast, reviewed, ticketEntries, ticketStamp } from "./issue-ticket.ts";

export const orderPrice = positiveDecimal.refine(
  (price) => dec(price).modulo(tickOf(price)).isZero(),
  hint(phrase("order.tickHint")),
);

const input = z.strictObject({
  side: z.enum(["buy", "sell"]),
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
  if (side === "sell" && stop) throw badInput("BAD_INPUT", phrase("order.sellHasNoStop", { symbol, stop }));
  if (gtc && !limit) throw badInput("BAD_INPUT", phrase("order.gtcNeedsLimit"));
  if (desk.settings.assets[symbol]?.watchOnly) throw badInput("WATCH_ONLY", phrase("order.watchOnly", { symbol }));
  if (!strategy) return;
  strategyNamed(await loadStrategies(desk), strategy);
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
    const { state, account, rules, failures } = view;
    refuseThePast(desk, state);
    const instrument = instrumentOf(desk.settings, view, symbol);
    if (!instrument.position && failures[symbol]?.kind === "bad-input") throw failures[symbol];

    const { strategy = null, limit = null } = asked;
    // An addition keeps its holding's stop. A target asset needs none on its ticket for that.
    const isTarget = rules.targets.some((target) => target.symbol === symbol);
    const stop = asked.stop ?? (side === "buy" && !isTarget ? (instrument.mandate?.stop ?? null) : null);
    // Whole shares that are cut by a cap stay whole.
    const step = dec(quantity).isInteger() ? dec(instrument.step).ceil().toString() : instrument.step;
    const order = proposalOf(account, { symbol, side, quantity, limit, stop, step, strategy, byOwner: true });
    const ruling = checkOrder({ order, account, quote: instrument.pricing, rules });
    const risk = { decision: ruling.decision, findings: ruling.findings };
    if (ruling.decision === "VETO") return { risk, ticket: null };

    const drafted = draftTicket({
      ...ticketStamp(desk, view),
      rationale: phrase("ticket.yourOwn"),
      instrument,
      order,
      ruling,
      timeInForce: asked.gtc ? "gtc" : "day",
    });
    const ticket = await reviewed(desk, drafted);
    await desk.journal.transact((current) => ticketEntries(current, ticket));
    return { risk, ticket };
  },
);
