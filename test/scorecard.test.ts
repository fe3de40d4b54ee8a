import { expect, test } from "vitest";
import { rulesAnalysts } from "../src/adapters/analysts/rules/rules-analysts.ts";
import { propose } from "../src/desk/orders/propose.ts";
import { reject } from "../src/desk/orders/tickets.ts";
import { runCommittee } from "../src/desk/runs/run-committee.ts";
import { dream } from "../src/desk/scorecard/dream.ts";
import { scorecard } from "../src/desk/scorecard/scorecard.ts";
import { report } from "../src/documents/scorecard.ts";
import { asOfInstant } from "../src/domain/market/calendar.ts";
import { addDays, dayOf } from "../src/domain/time.ts";
import { PLAIN_ENGLISH } from "../src/domain/words/phrase.ts";
import { terminalText } from "../src/terminal/render.ts";
import { randomBars } from "./support/bars.ts";
import { testDesk } from "./support/desk.ts";
import { verdictOn, willRise } from "./support/verdicts.ts";

const bars = randomBars({ count: 700 });
const dayAt = (index) => dayOf(bars.days[index]);

test("a real run's verdict is pending, then scored, and a rejected ticket is priced", async () => {
  const { desk, clock } = await testDesk({ market: { ACME: bars }, day: dayAt(300) });
  const { candidates } = await runCommittee(desk, { symbols: ["ACME"] });
  const { ticket } = await propose(desk, {
    side: "buy",
    symbol: "ACME",
    quantity: "10",
    stop: (bars.close[300] * 0.95).toFixed(2),
  });
  await reject(desk, { id: ticket.id });
  clock.set(addDays(dayAt(300), 29));
  expect((await scorecard(desk, {})).verdicts).toMatchObject({ scored: 0, pending: 1 });

  clock.set(dayAt(330));
  const card = await scorecard(desk, {});
  const change = bars.close[bars.days.findIndex((day) => day >= bars.days[300] + 30)] / bars.close[300] - 1;
  expect(card.verdicts).toMatchObject({ scored: 1, pending: 0 });
  expect(card.windows[1].by.verdict).toMatchObject([{ name: candidates[0].verdict, tooFew: true }]);
  expect(Number(card.windows[1].rejections[0].amount)).toBeCloseTo(-change * ticket.estimatedCost, 1);
  expect(terminalText(report.document(card, desk, { window: "30" }), PLAIN_ENGLISH)).toMatch(
    /1 scored[\s\S]*too few to say[\s\S]*rejected buys[\s\S]*buy +ACME/,
  );
  clock.set(dayAt(299));
  expect((await scorecard(desk, {})).verdicts).toMatchObject({ scored: 0, pending: 0 });
});

test("a model is compared with the rules driver on its own frozen briefs, apart while its cut-off is later", async () => {
  const seller = {
    async answer(question) {
      const { reply } = await rulesAnalysts.answer(question);
      return { reply: question.task.role === "cio" ? { ...reply, verdict: "SELL" } : reply };
    },
  };
  const analysts = async (driver) => (driver === "rules" ? rulesAnalysts : seller);
  const settings = { "model.name": "seller", "cutoffs.seller": dayAt(300) };
  const { desk, clock } = await testDesk({ market: { ACME: bars }, day: dayAt(300), settings, ports: { analysts } });
  for (const index of [300, 301, 302]) {
    clock.set(dayAt(index));
    await runCommittee(desk, { symbols: ["ACME"], analysts: "model" });
  }
  clock.set(dayAt(400));
  const { windows, contaminated } = await scorecard(desk, {});
  expect(windows[1].comparisons[0]).toMatchObject({
    name: "seller",
    rival: "the rules driver",
    samples: 2,
    differed: 2,
    finding: "too-few",
  });
  expect(contaminated[1].comparisons[0]).toMatchObject({ samples: 1 });
});

test("a dream's insight reaches the risk officer and the CIO from its date to its expiry, and no one else", async () => {
  let briefed = [];
  const listening = {
    answer(question) {
      if (JSON.stringify(question.task.brief).includes("Give them more weight")) briefed.push(question.task.role);
      return rulesAnalysts.answer(question);
    },
  };
  const { desk, clock, notices } = await testDesk({
    market: { ACME: bars },
    day: dayAt(500),
    ports: { analysts: async () => listening },
  });
  await desk.journal.transact(() =>
    Array.from({ length: 480 }, (_, index) => {
      const record = verdictOn(bars, index, willRise(bars, index, 7) ? "BUY" : "SELL");
      return { type: "verdict", record, effectiveAt: asOfInstant(record.day) };
    }),
  );
  const { written } = await dream(desk, {});
  expect(written).toContain(`insights/${dayAt(500)}-rules-cio-up.md`);
  expect(await desk.store.read(written[0])).toMatch(/expires: .*\nevidence:[\s\S]*baseRate/);
  expect((await dream(desk, {})).written).toEqual([]);
  await desk.store.replace("insights/notes.md", "My own notes.");

  const hearers = async (day) => {
    briefed = [];
    clock.set(day);
    await runCommittee(desk, { symbols: ["ACME"], rounds: 1 });
    return briefed.sort();
  };
  expect([await hearers(dayAt(499)), await hearers(dayAt(500)), await hearers(addDays(dayAt(500), 91))]).toEqual([
    [],
    ["cio", "risk-officer"],
    [],
  ]);
  expect(notices.at(-1)).toContain("insights/notes.md line 1");
});
