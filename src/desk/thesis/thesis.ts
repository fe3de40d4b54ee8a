import * as z from "zod";
import type { Entry } from "../../domain/entry.ts";
import { badInput } from "../../domain/errors.ts";
import { symbolField } from "../../domain/fields.ts";
import { symbolsOf } from "../../domain/ledger/books.ts";
import { describeBooked } from "../../domain/ledger/describe.ts";
import { dayOfEntry, effectiveEntries } from "../../domain/ledger/entries.ts";
import { THESIS_STATES } from "../../domain/thesis/thesis.ts";
import type { Day } from "../../domain/time.ts";
import type { Text } from "../../domain/words/phrase.ts";
import { phrase } from "../../domain/words/phrase.ts";
import { lookAtAccount } from "../account/read-account.ts";
import { entriesThen, stateThen } from "../account/state-then.ts";
import { operation } from "../operation.ts";
import { loadStrategies } from "../runs/load-strategies.ts";
import { dueExits } from "../runs/screening.ts";
import { groundsOf, reviewHolding } from "./review-holdings.ts";
import { noteField, ownersThesis, wrongIfField } from "./state-thesis.ts";

function lastVerdicts(entries: readonly Entry[]): Map<string, { runId: string; day: Day; verdict: string | null }> {
  const records = entries.flatMap((entry) => (entry.type === "verdict" ? entry.record : []));
  return new Map(records.map(({ symbol, runId, day, verdict }) => [symbol, { runId, day, verdict }]));
}

function lastEntryOn(entries: readonly Entry[], symbol: string): { day: Day; text: Text } | null {
  const last = effectiveEntries(entries).findLast(
    (entry) => ("quantity" in entry || "into" in entry) && symbolsOf(entry).includes(symbol),
  );
  return last ? { day: dayOfEntry(last), text: describeBooked(last) } : null;
}

export const thesis = operation(
  {
    name: "thesis",
    about:
      "Answers \"why do I own this?\": the reason for a holding, the facts at entry beside today's, what would prove it wrong, and whether it holds. With no symbol, every holding's.",
    access: "read",
    syncFirst: true,
    input: z.strictObject({ symbol: symbolField.optional() }),
    output: z.looseObject({
      holdings: z.array(
        z.looseObject({
          symbol: z.string(),
          reason: z.string().nullable(),
          state: z.enum(THESIS_STATES),
          summary: z.string(),
        }),
      ),
    }),
  },
  async (desk, { symbol }) => {
    const view = await lookAtAccount(desk);
    const [entries, strategies, { exits }] = await Promise.all([
      entriesThen(desk),
      loadStrategies(desk),
      dueExits(desk, view),
    ]);
    const [grounds, verdicts] = [await groundsOf(desk, view, strategies, exits), lastVerdicts(entries)];
    const valued = view.valuation.positions.filter((held) => !symbol || held.symbol === symbol);
    const holdings = await Promise.all(
      valued.flatMap(({ symbol, quantity, weight, baseValue: value, unrealizedGain }) => {
        const position = view.state.books.positions[symbol];
        const figures = { quantity, weight, value, unrealizedGain, lastVerdict: verdicts.get(symbol) ?? null };
        return position ? reviewHolding(desk, grounds, position).then((review) => ({ ...review, ...figures })) : [];
      }),
    );
    const notHeld =
      symbol && holdings.length === 0
        ? { symbol, lastEntry: lastEntryOn(entries, symbol), lastVerdict: verdicts.get(symbol) ?? null }
        : null;
    return { currency: view.account.currency, holdings, notHeld };
  },
);

export const setThesis = operation(
  {
    name: "set_thesis",
    about: "Keeps the owner's reason for a holding, with today's facts and what would prove it wrong.",
    access: "owner",
    input: z.strictObject({ symbol: symbolField, note: noteField, wrongIf: wrongIfField }),
    output: z.looseObject({ symbol: z.string() }),
  },
  async (desk, asked) => {
    const { symbol } = asked;
    const position = (await stateThen(desk)).books.positions[symbol];
    if (!position) throw badInput("NOT_HELD", phrase("thesis.notHeld", { symbol }));
    const fact = await ownersThesis(desk, asked, position.instrument === null);
    await desk.journal.transact(() => [fact]);
    return { symbol };
  },
);
