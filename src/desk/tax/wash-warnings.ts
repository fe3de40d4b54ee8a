import { causeOf } from "../../domain/errors.ts";
import { groupsOf } from "../../domain/groups.ts";
import { rateIn } from "../../domain/ledger/marks.ts";
import { linkedSymbols } from "../../domain/ledger/refold.ts";
import { picksOf } from "../../domain/ledger/sale-preview.ts";
import { sum } from "../../domain/money/decimal.ts";
import { formatMoney } from "../../domain/money/format.ts";
import type { Ticket } from "../../domain/orders/ticket.ts";
import { TaxBooks, type Wash } from "../../domain/tax/tax-books.ts";
import { hasUsRules } from "../../domain/tax/tax-year.ts";
import { clearOf } from "../../domain/tax/wash-sales.ts";
import { isPhrase, phrase, sentences, type Text } from "../../domain/words/phrase.ts";
import type { AccountView } from "../account/read-account.ts";
import type { Desk } from "../desk.ts";
import { taxAccountOf } from "./tax-account.ts";

async function washesOf(desk: Desk, others: Desk[], view: AccountView, ticket: Ticket): Promise<Wash[]> {
  const { symbol, side, quantity, currency, estimatedCost, sale } = ticket;
  const accounts = await Promise.all([desk, ...others].map((member) => taxAccountOf(member, desk)));
  const [own] = accounts;
  // A purchase washes a loss whatever it costs.
  const amount = estimatedCost ?? (side === "buy" ? "0" : null);
  if (!own || amount === null) return [];
  const only = linkedSymbols(
    [symbol],
    accounts.flatMap(({ entries }) => entries),
  );
  const rate = rateIn(view.observed.marks, currency);
  const lots = { lots: sale?.method, picked: picksOf(sale, 0, quantity) };
  const trade = { symbol, side, quantity, amount, currency, rate, day: view.account.day, ...lots };
  return new TaxBooks(accounts, desk.settings.currency, only).trial(own, trade).washes;
}

/** The loss that a ticket would have disallowed, on this desk or another of its household. */
export async function washWarnings(desk: Desk, view: AccountView, ticket: Ticket): Promise<Text[]> {
  if (ticket.type === "stop" || !hasUsRules(desk.settings)) return [];
  const { symbol, side } = ticket;
  // A household that cannot be read is said, and stops no order.
  const unread: Text[] = [];
  const others = await desk.household().catch((error: unknown) => {
    unread.push(phrase("wash.unchecked", { cause: causeOf(error) }));
    return [];
  });
  const washes = await washesOf(desk, others, view, ticket);
  const warnings = groupsOf(washes, ({ sold, boughtIn }) => (side === "buy" ? sold.desk : boughtIn.name)).map(
    ([name, group]) => {
      const days = group.map(({ sold, boughtOn }) => (side === "buy" ? sold.sold : boughtOn)).sort();
      const day = days.at(-1) ?? "";
      const amount = formatMoney(sum(group.map((wash) => wash.amount)), desk.settings.currency);
      const about = { symbol, amount, day, desk: name, elsewhere: name !== desk.name };
      const fate = phrase(group.some(({ boughtIn }) => boughtIn.isSheltered) ? "wash.lost" : "wash.deferred");
      const rest = sentences(fate, phrase("wash.clearOn", { day: clearOf(day) }));
      return phrase(side === "buy" ? "wash.onBuy" : "wash.onSell", { ...about, rest });
    },
  );
  return [...warnings, ...unread];
}

/** A card that is drawn again gets these afresh. */
export const isWashWarning = (warning: Text): boolean => isPhrase(warning) && warning.phrase.startsWith("wash.");
