import { deposit, recordExchange, withdraw } from "../../desk/books/cash.ts";
import { recordTrade } from "../../desk/books/holdings.ts";
import type { Desk } from "../../desk/desk.ts";
import { parseInput } from "../../desk/operation.ts";
import { findTicket } from "../../desk/orders/find.ts";
import { idField } from "../../desk/shapes.ts";
import { bookedDocument } from "../../documents/booked.ts";
import { refused } from "../../domain/errors.ts";
import type { Side } from "../../domain/orders/order.ts";
import { GRAMS_PER_OUNCE } from "../../domain/settings/settings.ts";
import type { Document } from "../../domain/words/document.ts";
import { phrase } from "../../domain/words/phrase.ts";
import type { ChatCommand, Request } from "./command.ts";
import { isCurrencyCode, moneyWords, numberOf } from "./typed-money.ts";

/** Takes out a closing date and `fee N`. */
function clausesOf(args: string[]): { rest: string[]; date?: string; fee?: string } {
  const dated = args.findLastIndex((word) => /^\d{4}-\d\d-\d\d$/.test(word));
  const words = args.filter((_, index) => index !== dated);
  const charged = words.findLastIndex((word, index) => /^(?:fee|手续费)$/i.test(word) && index === words.length - 2);
  const rest = charged < 0 ? words : words.slice(0, charged);
  return { rest, date: args[dated], fee: charged < 0 ? undefined : numberOf(words.at(-1) ?? "") };
}

const apart = ({ settings }: Desk, words: string[]): string[] =>
  words.flatMap((word) => moneyWords(word, settings.currency));

/** An amount and its currency, in either order. */
function moneyOf(words: string[]): { amount: string; currency?: string } | null {
  const [first, second, extra] = words;
  if (!first || extra) return null;
  return second && isCurrencyCode(first) && !isCurrencyCode(second)
    ? { amount: second, currency: first }
    : { amount: first, currency: second };
}

const moving = (move: typeof deposit, name: "deposit" | "withdraw", alias: string): ChatCommand => ({
  names: [name, alias],
  about: phrase(`chat.about.${name}`),
  usage: "AMOUNT CURRENCY?",
  async answer({ desk, args, key }) {
    const { rest, date, fee } = clausesOf(args);
    const money = moneyOf(apart(desk, rest));
    return money && !fee ? bookedDocument(await move.phrased(desk, { ...money, date, key })) : null;
  },
});

/** Books `QUANTITY [@]PRICE [CURRENCY]`. */
async function bookTrade(
  request: Request,
  trade: { side: Side; symbol: string; ticket?: string },
): Promise<Document | null> {
  const { desk, args, key } = request;
  const { rest, date, fee } = clausesOf(args.slice(1));
  const [typed, ...others] = rest
    .join(" ")
    .replace(/^(\S+?) ?[@＠] ?/, "$1 ")
    .split(" ");
  const [price, currency, extra] = apart(desk, others);
  if (!typed || !price || extra) return null;
  // "12.5g" is taken only for an asset that is kept in grams.
  const inGrams = desk.settings.assets[trade.symbol.toUpperCase()]?.unit === GRAMS_PER_OUNCE;
  const quantity = numberOf(typed.replace(inGrams ? /[g克]$/i : /股$/, ""));
  return bookedDocument(await recordTrade.phrased(desk, { ...trade, quantity, price, currency, fee, date, key }));
}

/** Anywhere else "/buy" could be taken for an order. */
const onManualDesk = (
  name: "buy" | "sell" | "done",
  alias: string,
  answer: (request: Request, first: string) => Promise<Document | null>,
): ChatCommand => ({
  names: [name, alias],
  about: phrase(`chat.about.${name}`),
  usage: `${name === "done" ? "TICKET" : "SYMBOL"} QUANTITY PRICE CURRENCY?`,
  async answer(request) {
    if (request.desk.venue.books !== "owner") throw refused("NOT_MANUAL", phrase("chat.manualOnly"));
    return request.args[0] ? answer(request, request.args[0]) : null;
  },
});

export const BOOK_COMMANDS: ChatCommand[] = [
  moving(deposit, "deposit", "存入"),
  moving(withdraw, "withdraw", "取出"),
  onManualDesk("buy", "买入", (request, symbol) => bookTrade(request, { side: "buy", symbol })),
  onManualDesk("sell", "卖出", (request, symbol) => bookTrade(request, { side: "sell", symbol })),
  {
    names: ["exchange", "换汇"],
    about: phrase("chat.about.exchange"),
    usage: "AMOUNT CURRENCY AMOUNT CURRENCY",
    async answer({ desk, args, key }) {
      const { rest, date, fee } = clausesOf(args);
      const parts = apart(
        desk,
        rest.filter((word) => !/^(?:to|for|into|->|→|换|换成)$/i.test(word)),
      );
      const [given, got] = [moneyOf(parts.slice(0, 2)), moneyOf(parts.slice(2))];
      if (!given?.currency || !got?.currency || fee) return null;
      const terms = { amount: given.amount, currency: given.currency, toAmount: got.amount, toCurrency: got.currency };
      return bookedDocument(await recordExchange.phrased(desk, { ...terms, date, key }));
    },
  },
  onManualDesk("done", "成交", async (request, id) => {
    const { ticket } = findTicket((await request.desk.journal.read()).orders, parseInput(idField, id));
    return bookTrade(request, { side: ticket.side, symbol: ticket.symbol, ticket: ticket.id });
  }),
];
