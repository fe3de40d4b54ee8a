import { stateThen } from "../../desk/account/state-then.ts";
import type { Desk } from "../../desk/desk.ts";
import { factsInput } from "../../desk/market/facts.ts";
import { readMarks } from "../../desk/market/marks.ts";
import { parseInput } from "../../desk/operation.ts";
import { halt } from "../../desk/orders/halt.ts";
import { reject, tickets } from "../../desk/orders/tickets.ts";
import { rebalance } from "../../desk/plans/rebalance.ts";
import { runRequest } from "../../desk/runs/freeze-inputs.ts";
import { listRuns, readRun } from "../../desk/runs/read-run.ts";
import { conductRun } from "../../desk/runs/run-committee.ts";
import { runIdField } from "../../desk/runs/run-files.ts";
import { watch, watchlist } from "../../desk/setup/watch.ts";
import { askingInWords, askingsOf } from "../../documents/basket.ts";
import { orderTable } from "../../documents/orders.ts";
import { rebalanceDocument } from "../../documents/plan.ts";
import { callReport } from "../../documents/report.ts";
import {
  answerBlocks,
  asideBlocks,
  explanationDocument,
  passedOverBlocks,
  verdictBlocks,
} from "../../documents/run.ts";
import { report as thesisReport } from "../../documents/thesis.ts";
import { ticketsDocument } from "../../documents/tickets.ts";
import type { RunReport } from "../../domain/committee/results/report.ts";
import { badInput } from "../../domain/errors.ts";
import { EMPTY_BOOKS } from "../../domain/ledger/books.ts";
import { isStale } from "../../domain/market/calendar.ts";
import { formatPrice, formatShare, signed } from "../../domain/money/format.ts";
import { shareOf } from "../../domain/money/unknown.ts";
import type { Order } from "../../domain/orders/order.ts";
import { describeTerms, unfilled } from "../../domain/orders/order.ts";
import { liveOrders } from "../../domain/orders/order-book.ts";
import type { Block, Document } from "../../domain/words/document.ts";
import { documentOf, labelled, nextStep, paragraph, section, warningsOf } from "../../domain/words/document.ts";
import type { Text } from "../../domain/words/phrase.ts";
import { joined, phrase } from "../../domain/words/phrase.ts";
import type { ChatCommand } from "./command.ts";
import { haltNotice, haltTopic, offerOf } from "./notices.ts";
import { numberOf } from "./typed-money.ts";

const LONGEST_REASON = 500;

async function priceLine(desk: Desk, typed: string): Promise<Text> {
  const { symbol } = parseInput(factsInput, { symbol: typed });
  const { recordedPrices } = (await stateThen(desk)).books;
  const { at, quotes, failures } = await readMarks(desk, { ...EMPTY_BOOKS, recordedPrices }, [symbol]);
  const quote = quotes[symbol];
  if (!quote) throw failures[symbol];
  const ratio = shareOf(quote.price, quote.previousClose);
  const change = ratio === null ? "" : ` (${signed(formatShare(ratio - 1, 2))})`;
  const line = `${symbol} ${formatPrice(quote.price)} ${quote.currency}${change} · ${quote.day}`;
  return isStale(quote.day, quote.calendar, at) ? phrase("chat.stale", { quote: line }) : line;
}

/** An approved ticket on a manual desk, with the command that books what is left of it. */
const toPlace = (order: Order): Block =>
  nextStep(
    phrase("chat.yoursToPlace", { id: order.ticketId, order: describeTerms(order) }),
    `done ${order.ticketId} ${unfilled(order)} PRICE`,
  );

/** Its tickets come as notices of their own. */
const runReply = (report: RunReport): Document =>
  documentOf(
    answerBlocks(report),
    verdictBlocks(report),
    asideBlocks(report),
    passedOverBlocks(report),
    nextStep(phrase("report.explain"), `explain ${report.runId}`),
  );

/** Why it is held and, if the last run heard it, what was said there. */
async function holdingReply(desk: Desk, symbol: string): Promise<Document> {
  const why = (await callReport(thesisReport, desk, { symbol })).document();
  const [last] = (await listRuns(desk, { limit: 1 })).runs;
  if (!last?.candidates.some((heard) => heard.symbol === symbol)) return why;
  return [...why, ...explanationDocument(await readRun.phrased(desk, { runId: last.runId }), symbol)];
}

export const DESK_COMMANDS: ChatCommand[] = [
  {
    names: ["price", "价格"],
    about: phrase("chat.about.price"),
    usage: "SYMBOL",
    answer: async ({ desk, args: [symbol, extra] }) =>
      symbol && !extra ? [paragraph(await priceLine(desk, symbol))] : null,
  },
  {
    names: ["watch", "自选"],
    about: phrase("chat.about.watch"),
    usage: "add|remove? SYMBOL?",
    async answer({ desk, args }) {
      const named = /^(?:add|remove)$/i.test(args[0] ?? "");
      const [symbol, extra] = args.slice(Number(named));
      if (extra || (named && !symbol)) return null;
      const action = args[0]?.toLowerCase() === "remove" ? "remove" : "add";
      const result = await (symbol ? watch.phrased(desk, { action, symbol }) : watchlist.phrased(desk, {}));
      return documentOf(
        labelled([phrase("chat.watchlist"), joined("list", result.watchlist) || phrase("common.none")]),
        warningsOf(result.unclear),
      );
    },
  },
  {
    names: ["run", "分析"],
    about: phrase("chat.about.run"),
    usage: "SYMBOL? …",
    async answer({ desk, args, later }) {
      const { symbols } = parseInput(runRequest, { symbols: args.flatMap((word) => word.match(/[^,，、]+/g) ?? []) });
      const begun = later(async (signal) =>
        runReply(await conductRun(desk, { symbols }, { signal }).finally(desk.afterChange)),
      );
      return [paragraph(phrase(begun ? "chat.runStarted" : "chat.runBusy"))];
    },
  },
  {
    names: ["explain", "解释"],
    about: phrase("chat.about.explain"),
    usage: "RUN? SYMBOL?",
    async answer({ desk, args }) {
      const [runId = "last", symbol, extra] = runIdField.safeParse(args[0]).success ? args : [undefined, ...args];
      if (extra) return null;
      const only = symbol && parseInput(factsInput, { symbol }).symbol;
      const isHeld = only && args.length === 1 && only in (await stateThen(desk)).books.positions;
      if (isHeld) return holdingReply(desk, only);
      const report = await readRun.phrased(desk, { runId });
      if (only && !report.candidates.some((candidate) => candidate.symbol === only))
        throw badInput("NOT_IN_RUN", phrase("chat.notInRun", { runId: report.runId, symbol: only }));
      return explanationDocument(report, only);
    },
  },
  {
    names: ["tickets", "交易单"],
    about: phrase("about.tickets"),
    usage: "",
    async answer({ desk }) {
      const open = await tickets.phrased(desk, {});
      const offers = await Promise.all(askingsOf(open.tickets, open.baskets).map((asking) => offerOf(desk, asking)));
      const approved = desk.venue.books === "owner" ? liveOrders((await desk.journal.read()).orders) : [];
      const waiting = documentOf(...offers, approved.map(toPlace));
      return waiting.length > 0 ? waiting : ticketsDocument([], desk.venue.name);
    },
  },
  {
    names: ["rebalance", "调仓"],
    about: phrase("about.rebalance"),
    usage: "AMOUNT?",
    async answer({ desk, args: [raise, extra] }) {
      if (extra) return null;
      const result = await rebalance.phrased(desk, { raise: raise && numberOf(raise) });
      // Its card comes as a notice of its own.
      const [asking] = askingsOf(result.tickets, [result.basket]);
      return asking
        ? [paragraph(phrase("report.waiting", { orders: askingInWords(asking) }))]
        : rebalanceDocument(result, desk.venue.name);
    },
  },
  {
    names: ["reject", "拒绝"],
    about: phrase("chat.about.reject"),
    usage: "TICKET REASON?",
    async answer({ desk, args: [id, ...reason] }) {
      if (!id) return null;
      const rejected = await reject(desk, { id, reason: reason.join(" ") });
      return [paragraph(phrase("chat.rejected", { id: rejected.id }))];
    },
  },
  {
    names: ["halt", "暂停"],
    about: phrase("chat.about.halt"),
    usage: "REASON?",
    async answer({ desk, args, covers }) {
      // A halt is never refused for its wording.
      const { workingBuys } = await halt.phrased(desk, { reason: args.join(" ").slice(0, LONGEST_REASON) });
      const { decisions } = await desk.journal.read();
      if (decisions.halt) covers(haltTopic(decisions.halt.since));
      return documentOf(
        haltNotice(decisions.halt?.reason ?? ""),
        section(phrase("halt.stillWorking"), orderTable(workingBuys)),
      );
    },
  },
];
