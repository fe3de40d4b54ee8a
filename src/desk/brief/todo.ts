import type { Entry } from "../../domain/entry.ts";
import { causeOf } from "../../domain/errors.ts";
import { aFew } from "../../domain/ledger/cautions.ts";
import { heldLot } from "../../domain/ledger/sale-preview.ts";
import { ceilTo, Decimal, dec, sum } from "../../domain/money/decimal.ts";
import { formatMoney, formatPrice, formatShare } from "../../domain/money/format.ts";
import { minus, shareOf, times } from "../../domain/money/unknown.ts";
import { describeTerms, isInDoubt, unfilled } from "../../domain/orders/order.ts";
import { liveOrders, openTickets } from "../../domain/orders/order-book.ts";
import { basketsOf } from "../../domain/orders/planning.ts";
import { beingSold, reservedIn, sellable } from "../../domain/rulebook/account.ts";
import { heavyHoldings } from "../../domain/rulebook/meters.ts";
import { shellWord } from "../../domain/text.ts";
import { addDays } from "../../domain/time.ts";
import type { Code, Text } from "../../domain/words/phrase.ts";
import { commandLine, phrase } from "../../domain/words/phrase.ts";
import { instrumentOf } from "../account/instrument.ts";
import type { AccountView } from "../account/read-account.ts";
import type { Status } from "../account/status-of.ts";
import type { Desk } from "../desk.ts";
import { standingsOf } from "../jobs/standing.ts";
import { datesAhead } from "../market/asset-research.ts";
import { voiceOf } from "../operation.ts";
import { planStatusOf } from "../plans/plan.ts";
import { dueExits } from "../runs/screening.ts";

/** Most urgent first. */
const TODO_KINDS = [
  "in-doubt",
  "exit",
  "unprotected",
  "ticket",
  "to-place",
  "halted",
  "job",
  "plan",
  "thesis",
  "over-cap",
  "near-stop",
  "idle-cash",
  "earnings",
  "dividend",
  "long-term",
] as const;

export interface Todo {
  kind: (typeof TODO_KINDS)[number];
  symbol: string | null;
  text: Text;
  /** What follows the program's name, and the whole line as it is pasted. */
  step: string;
  command: string;
}

type Item = Omit<Todo, "command">;

/** The warnings of `status` that have a line here. */
export const SAID_AS_TODO: Code[] = ["account.unprotected", "account.inDoubt"];

const NEAR_STOP = 0.03;
/** Of equity, beyond the cash buffer. */
const IDLE_CASH = 0.1;
const DAYS_AHEAD = 14;
const DAYS_TO_LONG_TERM = 30;
/** A target asset is bought right up to its weight, so every rise takes it a little past. */
const PAST_TARGET = 1.1;

const item = (kind: Item["kind"], symbol: string | null, text: Text, step: string): Item => ({
  kind,
  symbol,
  text,
  step,
});

function orderItems({ venue }: Desk, { state: { orders }, observed }: AccountView): Item[] {
  const open = openTickets(orders, observed.marks.at);
  const baskets = basketsOf(orders, open).map(({ id, ticketIds }) =>
    item("ticket", null, phrase("brief.basket", { id, count: ticketIds.length }), `approve ${id}`),
  );
  const tickets = open
    .filter(({ basket }) => !basket)
    .map(({ id, ...terms }) =>
      item("ticket", terms.symbol, phrase("brief.ticket", { id, order: describeTerms(terms) }), `approve ${id}`),
    );
  const live = liveOrders(orders).flatMap((each) => {
    const [{ symbol, side, ticketId: id }, order] = [each, describeTerms(each)];
    if (isInDoubt(each))
      return item("in-doubt", symbol, phrase("account.inDoubt", { id: each.id.slice(0, 8), order }), "sync");
    const step = `record ${side} ${shellWord(symbol)} ${unfilled(each)} PRICE --ticket ${id}`;
    return venue.books === "owner" ? item("to-place", symbol, phrase("chat.yoursToPlace", { id, order }), step) : [];
  });
  return [...baskets, ...tickets, ...live];
}

function stopItems({ positions }: Status): Item[] {
  const bare = positions.filter((held) => held.protection === "unprotected" && dec(held.quantity).gte(1));
  const [first] = bare.map(({ symbol }) => symbol);
  const text = phrase("brief.unprotected", { symbols: aFew(bare.map(({ symbol }) => symbol)), count: bare.length });
  const near = positions.flatMap(({ symbol, price, stop }) => {
    const gap = 1 - (shareOf(stop, price) ?? 0);
    if (gap <= 0 || gap > NEAR_STOP) return [];
    const figures = { symbol, gap: formatShare(gap), price: formatPrice(price), stop: formatPrice(stop) };
    return item("near-stop", symbol, phrase("brief.nearStop", figures), `explain ${shellWord(symbol)}`);
  });
  return [...(first ? [item("unprotected", first, text, `protect ${shellWord(first)} --stop PRICE`)] : []), ...near];
}

function capItems({ settings }: Desk, view: AccountView): Item[] {
  const { account, rules } = view;
  return heavyHoldings(account, rules).flatMap(({ symbol, weight, cap, text }) => {
    const isTarget = rules.targets.some((target) => target.symbol === symbol);
    if ((isTarget && weight <= cap * PAST_TARGET) || !beingSold(account, symbol).isZero()) return [];
    const held = sellable(account, symbol);
    const excess = ceilTo(held.times(1 - cap / weight), instrumentOf(settings, view, symbol).step);
    return item("over-cap", symbol, text, `propose sell ${shellWord(symbol)} ${Decimal.min(held, excess)}`);
  });
}

async function cashItems(desk: Desk, view: AccountView): Promise<{ items: Item[]; problems: Text[] }> {
  const { account, rules, plan, state, observed } = view;
  const open = openTickets(state.orders, observed.marks.at);
  // The cash that a plan leaves is left on purpose.
  if (plan) {
    const { dueFor, due, warnings } = await planStatusOf(desk, view);
    const isDue = dueFor && !open.some(({ basket }) => basket);
    return {
      items: isDue ? [item("plan", null, phrase(`brief.plan.${dueFor}`, { name: plan.name }), "rebalance")] : [],
      problems: due === null ? warnings : [],
    };
  }
  const spare = minus(minus(account.cash, reservedIn(account)), times(account.equity, rules.caps?.cashBuffer ?? 0));
  const share = shareOf(spare, account.equity) ?? 0;
  const isIdle = share >= IDLE_CASH && !account.halted;
  if (!isIdle || open.some(({ side }) => side === "buy")) return { items: [], problems: [] };
  const amount = formatMoney(Number(account.equity) * share, account.currency);
  return {
    items: [item("idle-cash", null, phrase("brief.idleCash", { amount, share: formatShare(share) }), "run")],
    problems: [],
  };
}

async function dateItems(desk: Desk, { account, observed }: AccountView): Promise<Item[]> {
  const until = addDays(account.day, DAYS_AHEAD);
  const dates = await Promise.all(
    account.holdings.map(async ({ symbol }) => {
      const { earnings, exDividend } = await datesAhead(desk, symbol, observed.marks.at);
      return [
        { kind: "earnings" as const, symbol, day: earnings?.day },
        { kind: "dividend" as const, symbol, day: exDividend?.day },
      ].flatMap(({ day, ...rest }) => (day && day <= until ? { day, ...rest } : []));
    }),
  );
  return dates
    .flat()
    .sort((a, b) => Date.parse(a.day) - Date.parse(b.day))
    .map(({ kind, symbol, day }) =>
      item(kind, symbol, phrase(`brief.${kind}Ahead`, { symbol, day }), `explain ${shellWord(symbol)}`),
    );
}

/** The year's holding period is the US rule, and waiting for it helps only a gain. */
function longTermItems({ state, valuation, account: { day, currency } }: AccountView): Item[] {
  if (currency !== "USD") return [];
  const [from, to] = [addDays(day, -367), addDays(day, DAYS_TO_LONG_TERM - 365)];
  return valuation.positions.flatMap(({ symbol, price, instrument, watchOnly, currency: unit }) => {
    const lots = (price && !instrument && !watchOnly ? (state.books.positions[symbol]?.lots ?? []) : [])
      .filter((lot) => lot.day >= from && lot.day <= to)
      .map((lot) => ({
        ...heldLot(lot, day),
        gain: dec(price ?? 0)
          .times(lot.quantity)
          .minus(lot.cost),
      }))
      .filter(({ daysToLongTerm, gain, quantity }) => daysToLongTerm > 0 && gain.gt(0) && dec(quantity).gt(0));
    if (lots.length === 0) return [];
    const text = phrase("brief.longTerm", {
      symbol,
      quantity: sum(lots.map(({ quantity }) => quantity)).toString(),
      gain: formatMoney(sum(lots.map(({ gain }) => gain)), unit),
      day: addDays(day, Math.max(...lots.map(({ daysToLongTerm }) => daysToLongTerm))),
    });
    return item("long-term", symbol, text, `lots ${shellWord(symbol)}`);
  });
}

/** Only the owner's own conditions: a stop or an exit has its line already. */
async function thesisItems(desk: Desk, view: AccountView, entries: readonly Entry[]): Promise<Item[]> {
  if (!entries.some((entry) => entry.type === "thesis" && entry.wrongIf.length > 0)) return [];
  const { groundsOf, reviewHolding } = await import("../thesis/review-holdings.ts");
  const grounds = await groundsOf(desk, view, [], []);
  const tested = Object.values(view.state.books.positions).filter((held) => grounds.statedFor(held).wrongIf.length > 0);
  return (await Promise.all(tested.map((held) => reviewHolding(desk, grounds, held))))
    .filter(({ state }) => state === "broken")
    .map(({ symbol, summary }) =>
      item(
        "thesis",
        symbol,
        phrase("common.labelled", { label: symbol, text: summary }),
        `explain ${shellWord(symbol)}`,
      ),
    );
}

/** What wants doing, and what could not be checked. */
export async function todoOf(
  desk: Desk,
  view: AccountView,
  status: Status,
  entries: readonly Entry[],
): Promise<{ todo: Todo[]; problems: Text[] }> {
  const { account, state, observed } = view;
  const [{ exits, unchecked }, cash, dates, jobs, theses] = await Promise.all([
    dueExits(desk, view).catch((error: unknown) => ({
      exits: [],
      unchecked: [phrase("brief.exitsUnchecked", { cause: causeOf(error) })],
    })),
    cashItems(desk, view),
    dateItems(desk, view),
    standingsOf(desk),
    thesisItems(desk, view, entries),
  ]);
  const offered = openTickets(state.orders, observed.marks.at).filter(
    ({ side, type }) => side === "sell" && type !== "stop",
  );
  const sales = [
    ...exits.map(({ symbol, why }) =>
      item("exit", symbol, phrase("brief.exit", { symbol, why }), `run ${shellWord(symbol)}`),
    ),
    ...capItems(desk, view),
  ].filter(({ symbol }) => !offered.some((ticket) => ticket.symbol === symbol));
  const items = [
    ...sales,
    ...orderItems(desk, view),
    ...stopItems(status),
    ...(account.halted ? [item("halted", null, phrase("status.halted", { reason: account.halted }), "resume")] : []),
    ...jobs.flatMap(({ name, state }) =>
      ["failed", "stuck", "missed"].includes(state) ? item("job", null, phrase("brief.job", { name }), "jobs") : [],
    ),
    ...cash.items,
    ...theses,
    ...dates,
    ...longTermItems(view),
  ];
  return {
    todo: items
      .sort((a, b) => TODO_KINDS.indexOf(a.kind) - TODO_KINDS.indexOf(b.kind))
      .map((each) => ({ ...each, command: commandLine(each.step, voiceOf(desk)) })),
    problems: [...unchecked, ...cash.problems],
  };
}
