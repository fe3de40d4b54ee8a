import { relative } from "node:path";
import * as z from "zod";
import { type Call, type Shown, say, show, voiceAt } from "../connectors/cli/action.ts";
import { confirmed, hasTerminal } from "../connectors/cli/ask.ts";
import { createDemoDesk, createLivedDesk } from "../demo/demo-desk.ts";
import { DEMO_DAY } from "../demo/market.ts";
import type { Desk } from "../desk/desk.ts";
import { parseInput } from "../desk/operation.ts";
import { approve } from "../desk/orders/approve.ts";
import { propose } from "../desk/orders/propose.ts";
import { runCommittee } from "../desk/runs/run-committee.ts";
import type { Asking } from "../documents/basket.ts";
import { askingCard, askingInWords, askingsOf } from "../documents/basket.ts";
import { approvalDocument } from "../documents/orders.ts";
import { asideBlocks, passedOverBlocks, verdictBlocks } from "../documents/run.ts";
import { findingsBlock } from "../documents/tickets.ts";
import { explainCandidate, passageBlocks } from "../domain/committee/results/explanation.ts";
import type { RunReport } from "../domain/committee/results/report.ts";
import { wholeNumber } from "../domain/fields.ts";
import type { Finding } from "../domain/rulebook/finding.ts";
import { shellWord } from "../domain/text.ts";
import { addDays } from "../domain/time.ts";
import type { Document } from "../domain/words/document.ts";
import { documentOf, paragraph, section } from "../domain/words/document.ts";
import { PLAIN_ENGLISH, textOf } from "../domain/words/phrase.ts";
import type { OpenOptions } from "../open-desk.ts";
import { blocks, bold, cyan, dim, table } from "../terminal/layout.ts";
import { terminalText } from "../terminal/render.ts";

const flags = z.object({ serve: z.boolean().optional(), port: wholeNumber(0, 65_535).optional() });

const RECKLESS = { side: "buy", symbol: "DRIFT", quantity: "4000" } as const;

/** The plan's basket, and then the committee's idea. */
const askingsIn = ({ tickets, basket }: RunReport): Asking[] =>
  askingsOf(tickets, [basket]).sort((a, b) => Number(!a.basket) - Number(!b.basket));

function tourText(report: RunReport, refusal: Finding[]): string {
  const [basket, idea] = askingsIn(report);
  const cardOf = (asking?: Asking): Document => (asking ? [askingCard(asking, "paper")] : []);
  const chosen = report.candidates.find(({ symbol }) => symbol === idea?.tickets[0].symbol);
  const shown = ["passage.debate", "passage.verdict", "passage.size"];
  const debate = chosen ? explainCandidate(report, chosen).filter(({ heading }) => shown.includes(heading.phrase)) : [];
  const steps: [string, Document][] = [
    ["The plan puts 80% of your cash to work, as one basket", cardOf(basket)],
    ["Beside it, the screen checks the watchlist against your strategies", passedOverBlocks(report)],
    [`The committee researches what is left, with ${textOf(report.analysts)}`, verdictBlocks(report)],
    [`The chart and risk analysts debate ${chosen?.symbol}, and the CIO decides`, debate.flatMap(passageBlocks)],
    ["Code has the last word", asideBlocks(report)],
    [`The rulebook binds you too: "propose ${Object.values(RECKLESS).join(" ")}" is vetoed`, [findingsBlock(refusal)]],
    ["The idea stops at a ticket, as the basket did", cardOf(idea)],
  ];
  const opening =
    "Countersign demo. The market is fictional: every company, price and headline is made up. The pipeline is the real one.";
  return terminalText(
    documentOf(paragraph(opening), ...steps.map(([title, body], index) => section(`${index + 1}. ${title}`, body))),
    PLAIN_ENGLISH,
  );
}

/** Under `npm start` there is no `countersign` on the path yet. */
const program = (): string =>
  process.env.npm_lifecycle_event === "start" ? `node ${relative(".", process.argv[1] ?? "")}` : "countersign";

const folderOf = ({ dir }: Desk): string => relative(".", dir) || ".";

function whatNext(desk: Desk, unanswered: Asking[]): string {
  const folder = folderOf(desk);
  const command = (words: string): string => cyan(`${program()} ${words} --desk ${shellWord(folder)}`);
  const rows = [
    ...unanswered.map(({ id, basket }) => [
      `Countersign the ${basket ? "basket" : "ticket"}`,
      command(`approve ${id}`),
    ]),
    ["See the account", command("status")],
    ["See what you could lose", command("risk")],
    ["See who said what", command("explain")],
    ["Move on a week", command(`run --as-of ${addDays(DEMO_DAY, 6)}`)],
    ["Open the dashboard", cyan(`${program()} demo --serve`)],
    ["Make your own desk", cyan(`${program()} init my-desk`)],
  ];
  return `${bold("What next")} ${dim(`(the desk in ${folder} works offline, and its date stays ${DEMO_DAY})`)}\n${table(["", ""], rows)}`;
}

async function serveDemo(where: OpenOptions, port: number | undefined): Promise<undefined> {
  say("Running the desk through eight months of a fictional market:");
  let month: string | undefined;
  const desk = await createLivedDesk(where, (day) => {
    if (day.slice(0, 7) !== month) say(dim(`  ${day.slice(0, 7)}`));
    month = day.slice(0, 7);
  });
  await runCommittee(desk, {});
  say(`The desk is in ${folderOf(desk)}. Run a command there, and the dashboard shows it as it happens.`);
  await (await import("./serving.ts")).serveUntilStopped({
    where: { dir: desk.dir, ports: where.ports },
    port,
  });
}

export async function demoTour({ args: [dir], options, json, where }: Call<object>): Promise<Shown | undefined> {
  const { serve, port } = parseInput(flags, options);
  const place = { ...where, dir: dir ?? where.dir ?? (process.env.COUNTERSIGN_DESK || undefined) };
  if (serve) return serveDemo(place, port);

  const desk = await createDemoDesk(place);
  const report = await runCommittee.phrased(desk, {});
  const { risk } = await propose.phrased(desk, RECKLESS);
  const result = { desk: desk.dir, fictional: true, asOf: DEMO_DAY, ...report, veto: risk };
  const tour = tourText(report, risk.findings);
  const askings = askingsIn(report);
  if (json || !hasTerminal()) return { json: result, text: () => blocks(tour, whatNext(desk, askings)) };

  show({ json: result, text: () => `${tour}\n` }, false);
  const unanswered: Asking[] = [];
  for (const asking of askings) {
    if (await confirmed(`Countersign, on paper: ${textOf(askingInWords(asking))}?`)) {
      const approval = await approve.phrased(desk, { id: asking.id, consent: { method: "terminal" } });
      say(terminalText(approvalDocument(approval, desk.venue), voiceAt({ dir: folderOf(desk) })));
    } else unanswered.push(asking);
  }
  return { json: result, text: () => whatNext(desk, unanswered) };
}
