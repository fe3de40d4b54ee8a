import { booksCautions } from "../../domain/ledger/cautions.ts";
import { describeBooked } from "../../domain/ledger/describe.ts";
import { dayOfEntry } from "../../domain/ledger/entries.ts";
import { quotesIn } from "../../domain/ledger/marks.ts";
import type { ValuedPosition } from "../../domain/ledger/valuation.ts";
import { textsOfNotes } from "../../domain/market/history.ts";
import type { SourceUse } from "../../domain/market/provenance.ts";
import { sourcesOf } from "../../domain/market/provenance.ts";
import { type Currency, toCents } from "../../domain/money/currency.ts";
import type { DecimalText } from "../../domain/money/decimal.ts";
import { type Maybe, shareOf, total } from "../../domain/money/unknown.ts";
import { describeTerms, isInDoubt } from "../../domain/orders/order.ts";
import { liveOrders, openTickets } from "../../domain/orders/order-book.ts";
import type { Day, Instant } from "../../domain/time.ts";
import { venueOf } from "../../domain/trading/venue.ts";
import type { Text } from "../../domain/words/phrase.ts";
import { phrase } from "../../domain/words/phrase.ts";
import { isUnread } from "./account-of.ts";
import { bareInSells, type Protection, protectionOf, unprotectedIn, unprotectedWarning } from "./protection.ts";
import type { AccountView } from "./read-account.ts";

export interface Status {
  /** Only for a household, this desk first. */
  desks?: { name: string; broker: string; equity: Maybe }[];
  broker: string;
  currency: Currency;
  at: Instant;
  equity: Maybe;
  cash: Record<Currency, DecimalText>;
  /** All cash, in the base currency, as the gains are. */
  cashValue: Maybe;
  dayGain: Maybe;
  dayChange: number | null;
  realizedGain: Maybe;
  realizedCurrencyGain: Maybe;
  unrealizedGain: Maybe;
  positions: (ValuedPosition & {
    stop: Maybe;
    protection: Protection;
    strategy: string | null;
    source: string | null;
  })[];
  /** `drift` is the weight less the target. */
  targets: { symbol: string; target: number; weight: number | null; drift: number | null }[];
  halted: Text | null;
  unprotected: string[];
  openTickets: number;
  workingOrders: number;
  /** Where the prices and rates came from. */
  sources: SourceUse[];
  /** Entries that wait for the owner, such as rows that an import did not understand. */
  unsettled: { seq: number; day: Day; summary: Text }[];
  warnings: Text[];
}

/** What the owner should know before trusting the account's figures. */
export const doubtsOf = ({ state, valuation, observed, account, failures, unbookedSplits }: AccountView): Text[] => [
  ...account.inconsistencies,
  ...unbookedSplits.filter(({ isSpinOff }) => isSpinOff).map(({ problem }) => problem),
  ...textsOfNotes(quotesIn(observed.marks)),
  ...valuation.positions.flatMap(({ symbol }) =>
    failures[symbol] ? phrase("account.unpriced", { symbol, cause: failures[symbol].said }) : [],
  ),
  ...booksCautions(state.books, valuation.positions, observed.marks, account.currency),
];

function warningsOf(view: AccountView): Text[] {
  const { rules, account, state } = view;
  return [
    ...unprotectedIn(view).map((symbol) => unprotectedWarning(view, symbol)),
    ...bareInSells(view).map((bare) => phrase("account.sellingBare", bare)),
    ...liveOrders(state.orders)
      .filter(isInDoubt)
      .map((order) => phrase("account.inDoubt", { id: order.id.slice(0, 8), order: describeTerms(order) })),
    ...liveOrders(state.orders)
      .filter((order) => order.state === "held")
      .map((order) =>
        phrase("account.held", {
          id: order.id.slice(0, 8),
          order: describeTerms(order),
          broker: venueOf(account.broker).title,
        }),
      ),
    ...(rules.problem ? [phrase("account.noBuy", { problem: rules.problem })] : []),
    ...doubtsOf(view),
  ];
}

export function statusOf(view: AccountView): Status {
  const { state, account, valuation, rules, observed } = view;
  const { books } = state;
  const { currency } = account;
  const cents = (amount: Maybe): Maybe => amount && toCents(amount, currency).toString();
  const dayChange = shareOf(account.dayGain, account.dayStartEquity);
  const unread = isUnread(state, venueOf(account.broker));
  const owned = valuation.positions.filter(({ watchOnly }) => !watchOnly);
  return {
    broker: account.broker,
    currency,
    at: observed.marks.at,
    equity: account.equity,
    cash: unread ? {} : { [currency]: "0", ...books.cash },
    cashValue: account.cash,
    dayGain: account.dayGain,
    dayChange: dayChange && Math.max(-1, dayChange),
    realizedGain: cents(books.realizedGain),
    realizedCurrencyGain: cents(books.realizedCurrencyGain),
    unrealizedGain: unread ? null : total(owned.map(({ unrealizedGain }) => unrealizedGain)),
    positions: valuation.positions.map((position) => ({
      ...position,
      ...protectionOf(view, position.symbol),
      source: observed.marks.quotes[position.symbol]?.source ?? null,
      strategy: Object.keys(books.positions[position.symbol]?.stakes ?? {}).join(", ") || null,
    })),
    targets: rules.targets.map(({ symbol, weight: wanted }) => {
      const held = owned.find((position) => position.symbol === symbol);
      const [target, weight] = [Number(wanted), held ? held.weight : 0];
      return { symbol, target, weight, drift: weight === null ? null : weight - target };
    }),
    halted: account.halted ?? (account.lossHalted ? phrase("account.lossHalted") : null),
    unprotected: unprotectedIn(view),
    openTickets: openTickets(state.orders, observed.marks.at).length,
    workingOrders: account.working.filter(({ protective }) => !protective).length,
    sources: sourcesOf(quotesIn(observed.marks)),
    unsettled: books.unsettled.map((entry) => ({
      seq: entry.seq,
      day: dayOfEntry(entry),
      summary: describeBooked(entry),
    })),
    warnings: warningsOf(view),
  };
}
