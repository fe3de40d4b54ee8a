import { stateThen } from "../../desk/account/state-then.ts";
import { status } from "../../desk/account/status.ts";
import { callFresh } from "../../desk/account/sync-account.ts";
import { history } from "../../desk/books/history.ts";
import { factsInput } from "../../desk/market/facts.ts";
import { readMarks } from "../../desk/market/marks.ts";
import { parseInput } from "../../desk/operation.ts";
import { halt } from "../../desk/orders/halt.ts";
import { reject, tickets } from "../../desk/orders/tickets.ts";
import { runRequest } from "../../desk/runs/freeze-inputs.ts";
import { loadStrategies } from "../../desk/runs/load-strategies.ts";
import { readRun } from "../../desk/runs/read-run.ts";
import { conductRun } from "../../desk/runs/run-committee.ts";
import { runIdField } from "../../desk/runs/run-files.ts";
import { loadRules } from "../../desk/setup/load-rules.ts";
import { watch, watchlist } from "../../desk/setup/watch.ts";
import { badInput } from "../../domain/errors.ts";
import { EMPTY_BOOKS } from "../../domain/ledger/books.ts";
import { isStale } from "../../domain/market/calendar.ts";
import { formatPrice, formatShare, signed } from "../../domain/money/format.ts";
import { shareOf } from "../../domain/money/unknown.ts";
import { liveOrders } from "../../domain/orders/order-book.ts";
import { spoken, textOf } from "../../domain/words/phrase.ts";
import type { ChatCommand } from "./command.ts";
import { haltTopic } from "./notices.ts";
import {
  balanceText,
  explanationText,
  lines,
  paragraphs,
  runText,
  strategyText,
  ticketText,
  toPlaceText,
  voiceOf,
} from "./replies.ts";

const USUAL_ENTRIES = 10;
const MOST_ENTRIES = 200;
const LONGEST_REASON = 500;

export const DESK_COMMANDS = {
  balance: {
    usage: "",
    answer: async ({ desk, words }) => balanceText(words, spoken(await callFresh(status, desk, {}))),
  },
  price: {
    usage: "SYMBOL",
    async answer({ desk, words, args }) {
      if (args.length !== 1) return null;
      const { symbol } = parseInput(factsInput, { symbol: args[0] });
      const { recordedPrices } = (await stateThen(desk)).books;
      const { at, quotes, failures } = await readMarks(desk, { ...EMPTY_BOOKS, recordedPrices }, [symbol]);
      const quote = quotes[symbol];
      if (!quote) throw failures[symbol];
      const ratio = shareOf(quote.price, quote.previousClose);
      const change = ratio === null ? "" : ` (${signed(formatShare(ratio - 1, 2))})`;
      const age = isStale(quote.day, quote.calendar, at) ? ` · ${words.labels.stale}` : "";
      return `${symbol} ${formatPrice(quote.price)} ${quote.currency}${change} · ${quote.day}${age}`;
    },
  },
  history: {
    usage: `[1-${MOST_ENTRIES}] [SYMBOL]`,
    async answer({ desk, words, args }) {
      const counts = args.filter((word) => /^[-+]?\p{Nd}+$/u.test(word));
      const symbols = args.filter((word) => !counts.includes(word));
      const [limit = String(USUAL_ENTRIES)] = counts;
      if (counts.length > 1 || symbols.length > 1 || Number(limit.normalize("NFKC")) > MOST_ENTRIES) return null;
      const { entries } = await callFresh(history, desk, { limit, symbol: symbols[0] });
      return (
        lines(...entries.map((entry) => `#${entry.seq} ${entry.date ?? words.labels.opening} ${words.entry(entry)}`)) ||
        words.noEntries
      );
    },
  },
  strategy: {
    usage: "",
    answer: async ({ desk, words }) => strategyText(words, await loadRules(desk), await loadStrategies(desk)),
  },
  watch: {
    usage: "[add|remove] [SYMBOL]",
    async answer({ desk, words, args }) {
      const named = /^(?:add|remove)$/i.test(args[0] ?? "");
      const [symbol, extra] = args.slice(Number(named));
      if (extra || (named && !symbol)) return null;
      const action = args[0]?.toLowerCase() === "remove" ? "remove" : "add";
      const result = await (symbol ? watch(desk, { action, symbol }) : watchlist(desk, {}));
      return words.row(words.labels.watchlist, result.watchlist.join(", ") || words.labels.none);
    },
  },
  run: {
    usage: "[SYMBOL…]",
    async answer({ desk, words, args, later }) {
      const { symbols } = parseInput(runRequest, { symbols: args.flatMap((word) => word.match(/[^,，、]+/g) ?? []) });
      const begun = later(async (signal) =>
        runText(words, await conductRun(desk, { symbols }, { signal }).finally(desk.afterChange)),
      );
      return begun ? words.runStarted : words.runBusy;
    },
  },
  explain: {
    usage: "[RUN] [SYMBOL]",
    async answer({ desk, words, args }) {
      const [runId = "last", symbol, extra] = runIdField.safeParse(args[0]).success ? args : [undefined, ...args];
      if (extra) return null;
      const report = await readRun.phrased(desk, { runId });
      const only = symbol && parseInput(factsInput, { symbol }).symbol;
      if (only && !report.candidates.some((candidate) => candidate.symbol === only))
        throw badInput("NOT_IN_RUN", `Run ${report.runId} did not look at ${only}.`);
      return explanationText(words, report, only);
    },
  },
  tickets: {
    usage: "",
    async answer({ desk, words }) {
      const open = (await tickets.phrased(desk, {})).tickets;
      const cards = open.map((ticket) => ticketText(words, ticket, desk.settings.broker.name));
      const toPlace = desk.broker ? [] : liveOrders((await desk.journal.read()).orders);
      return paragraphs(...cards, ...toPlace.map((order) => toPlaceText(words, order))) || words.noTickets;
    },
  },
  reject: {
    usage: "TICKET [REASON]",
    answer: async ({ desk, words, args: [id, ...reason] }) =>
      id ? words.rejected((await reject(desk, { id, reason: reason.join(" ") })).ticket.id) : null,
  },
  halt: {
    usage: "[REASON]",
    async answer({ desk, words, args, covers }) {
      // A halt is never refused for its wording.
      const { workingBuys } = await halt(desk, { reason: args.join(" ").slice(0, LONGEST_REASON) });
      const { decisions } = await desk.journal.read();
      if (decisions.halt) covers(haltTopic(decisions.halt.since));
      const left = workingBuys.length > 0 ? [words.stillWorking, ...workingBuys.map(words.terms)] : [];
      return lines(words.halted(textOf(decisions.halt?.reason ?? "", voiceOf(words))), ...left, words.haltEnd);
    },
  },
} satisfies Record<string, ChatCommand>;
