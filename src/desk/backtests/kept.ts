import * as z from "zod";
import { abridged } from "../../domain/backtest/digest.ts";
import { type Drawing, drawingOf } from "../../domain/backtest/drawing.ts";
import type { Backtest, BacktestResult } from "../../domain/backtest/result.ts";
import { badInput } from "../../domain/errors.ts";
import { yesOrNo } from "../../domain/fields.ts";
import { phrase } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";
import { operation } from "../operation.ts";
import { BACKTESTS_FILE, type BacktestSummary, summariesIn, summaryOf } from "../peers/aelix/backtest-summary.ts";

const FOLDER = "backtests";

/** A backtest, sweep or walk-forward, whole. Its `id` counts from 1. */
export interface KeptBacktest {
  summary: BacktestSummary;
  result: BacktestResult;
  drawing: Drawing;
  /** The strategies as they were written then. */
  files: { name: string; text: string }[];
}

const idField = z
  .union([z.string(), z.number()])
  .transform((id) => String(id).trim().replace(/^#/, ""))
  .pipe(z.string().max(20));

/** Newest first. */
const idsIn = async ({ store }: Desk): Promise<string[]> =>
  (await store.list(FOLDER))
    .flatMap((name) => /^(\d+)\.json$/.exec(name)?.[1] ?? [])
    .sort((a, b) => Number(b) - Number(a));

async function readKept(desk: Desk, asked: string): Promise<KeptBacktest> {
  const { store } = desk;
  const id = asked === "last" ? ((await idsIn(desk))[0] ?? asked) : asked;
  const text = /^\d+$/.test(id) ? await store.read(`${FOLDER}/${id}.json`) : null;
  if (text === null) throw badInput("UNKNOWN_BACKTEST", phrase("backtest.unknown", { id }));
  try {
    const kept: KeptBacktest = JSON.parse(text);
    if (kept.summary.id === id) return kept;
  } catch {}
  throw badInput("UNKNOWN_BACKTEST", phrase("backtest.damaged", { file: `${FOLDER}/${id}.json` }));
}

/** Newest first. The folder is the record, and the index spares reading it. One with no id was kept only in short. */
async function summariesOf(desk: Desk): Promise<BacktestSummary[]> {
  const indexed = summariesIn(await desk.store.read(BACKTESTS_FILE));
  const byId = new Map(indexed.map((summary) => [summary.id, summary]));
  const ids = await idsIn(desk);
  const whole = await Promise.all(
    ids.map(
      (id) =>
        byId.get(id) ??
        readKept(desk, id).then(
          ({ summary }) => summary,
          () => [],
        ),
    ),
  );
  return [...whole.flat(), ...indexed.filter(({ id }) => id === undefined)];
}

export async function keep(desk: Desk, backtest: Backtest): Promise<string> {
  const { store, clock } = desk;
  const { result, strategies } = backtest;
  const files = strategies.map(({ name, text }) => ({ name, text }));
  const id = await store.lock("backtests", async () => {
    const earlier = await summariesOf(desk);
    const id = String(Number((await idsIn(desk))[0] ?? 0) + 1);
    const summary = summaryOf(backtest, id, clock.wall());
    const kept: KeptBacktest = { summary, result, drawing: drawingOf(backtest), files };
    await store.replace(`${FOLDER}/${id}.json`, `${JSON.stringify(kept)}\n`);
    await store.replace(BACKTESTS_FILE, `${JSON.stringify([summary, ...earlier])}\n`);
    return id;
  });
  await desk.afterChange();
  return id;
}

export const backtests = operation(
  {
    name: "backtests",
    about:
      "Every backtest, sweep and walk-forward that the desk has kept, newest first. With an id, or last, that one's report; with beside too, both.",
    input: z.strictObject({ id: idField.optional(), beside: idField.optional(), all: yesOrNo.default(false) }),
    output: z.looseObject({ backtests: z.array(z.looseObject({ strategy: z.string(), symbol: z.string() })) }),
    access: "read",
  },
  async (desk, { id, beside, all }) => {
    const kept = await Promise.all([id, beside].flatMap((each) => (each ? readKept(desk, each) : [])));
    return {
      backtests: kept.length > 0 ? kept.map(({ summary }) => summary) : await summariesOf(desk),
      results: kept.map(({ result }) => (all ? result : abridged(result))),
    };
  },
);

export const readBacktest = operation(
  {
    name: "read_backtest",
    about: "One kept backtest, with its curves and its strategies' files.",
    input: z.strictObject({ backtestId: idField }),
    output: z.looseObject({ files: z.array(z.object({ name: z.string(), text: z.string() })) }),
    access: "read",
  },
  (desk, { backtestId }) => readKept(desk, backtestId),
);
