import { inBase } from "../../domain/ledger/marks.ts";
import { toCents } from "../../domain/money/currency.ts";
import { type Maybe, minus, plus, times, total } from "../../domain/money/unknown.ts";
import type { RiskImpact, Ticket } from "../../domain/orders/ticket.ts";
import { betaOf } from "../../domain/risk/market-risk.ts";
import type { AccountView } from "../account/read-account.ts";
import type { Desk } from "../desk.ts";
import { type AtRisk, atRiskIn, fallTo, measureAll } from "./at-risk.ts";

/** What the shares under a holding's stop could lose once a ticket has filled, in its own currency. */
function lossAfter({ side, atRisk, type, quote, stopBefore, stopCovers }: Ticket): Maybe {
  if (!stopCovers) return "0";
  return side === "buy" || type === "stop" || !stopBefore ? atRisk : fallTo(quote, stopBefore, stopCovers);
}

/** What some tickets, each for a symbol of its own, would do to the account's beta and to its loss to stops. */
export async function impactOf(desk: Desk, view: AccountView, tickets: readonly Ticket[]): Promise<RiskImpact> {
  const { marks } = view.observed;
  const { currency, equity } = view.account;
  const held = atRiskIn(desk, view);
  const moves = tickets.flatMap((ticket): AtRisk[] => {
    const { symbol, side, type, limit, quote, quantity } = ticket;
    if (type === "stop") return [];
    const worth = inBase(marks, times(side === "buy" ? (limit ?? quote) : quote, quantity), ticket.currency);
    const value = Number(worth ?? Number.NaN) * (side === "buy" ? 1 : -1);
    const changed = Number(ticket.exchange?.amount ?? 0);
    const move = { desk, currency: ticket.currency, isListed: true, lossToStop: "0", withoutStop: "0" };
    return [
      { ...move, symbol, value },
      { ...move, symbol: null, value: changed - value },
    ];
  });
  const { measured, unmeasured } = await measureAll(desk, [...held, ...moves]);
  const partsOf = (all: AtRisk[]): Parameters<typeof betaOf>[0] => all.flatMap((item) => measured.get(item) ?? []);
  const betaWith = (all: AtRisk[]): number | null => {
    const left = all.reduce(
      (worth, item) => (unmeasured.includes(item) ? worth - item.value : worth),
      Number(equity ?? Number.NaN),
    );
    const beta = betaOf(partsOf(all), left);
    return beta && Number(beta.toFixed(4));
  };
  const before = total(held.map(({ lossToStop }) => lossToStop));
  const after = tickets.reduce(
    (loss, ticket) =>
      plus(
        minus(loss, held.find(({ symbol }) => symbol === ticket.symbol)?.lossToStop ?? "0"),
        inBase(marks, lossAfter(ticket), ticket.currency),
      ),
    before,
  );
  const cents = (amount: Maybe): Maybe => amount && toCents(amount, currency).toString();
  return {
    currency,
    beta: {
      before: betaWith(held),
      after: moves.some((move) => unmeasured.includes(move)) ? null : betaWith([...held, ...moves]),
    },
    unmeasured: [...new Set(unmeasured.map((item) => item.symbol ?? item.currency))],
    lossToStops: { before: cents(before), after: cents(after) },
  };
}
