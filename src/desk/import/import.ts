import * as z from "zod";
import { badInput, refused } from "../../domain/errors.ts";
import { currencyField, symbolField } from "../../domain/fields.ts";
import type { Statement } from "../../domain/statement/statement.ts";
import { joined, phrase, type Text } from "../../domain/words/phrase.ts";
import { ownersToday } from "../books/dates.ts";
import type { Desk } from "../desk.ts";
import { operation } from "../operation.ts";
import { decimal } from "../shapes.ts";
import { type AssetChanges, assetChanges, inBaseCurrency } from "./assets.ts";
import { checkCurrencies, settleCurrencies } from "./currencies.ts";
import { readHistories, readPastPrices, symbolsToPrice } from "./past-prices.ts";
import { type Asked, type Preview, previewImport } from "./preview.ts";
import { rename } from "./renaming.ts";
import { identify } from "./row-ids.ts";
import { importIdField } from "./undo.ts";

const input = z.strictObject({
  /** Only for messages. */
  file: z.string().max(1000).default("FILE"),
  /** The file as text, or as bytes, which a workbook needs. */
  text: z.string().optional(),
  bytes: z.custom<Uint8Array>((value) => value instanceof Uint8Array).optional(),
  commit: z.boolean().default(false),
  dateOrder: z.enum(["mdy", "dmy"]).optional(),
  /** For rows that name none. */
  currency: currencyField.optional(),
  /** Keeps two accounts at one broker apart, and labels their holdings. */
  account: z.string().trim().min(1).max(60).optional(),
  symbols: z.record(z.string().trim().toUpperCase(), symbolField).default({}),
  /** The parent of each spun-off symbol, where the statement does not tell it. */
  parents: z.record(z.string().trim().toUpperCase(), symbolField).default({}),
  /** Books it though opening balances are missing. */
  asIs: z.boolean().default(false),
  /** An import to undo in the same transaction. */
  undo: importIdField.optional(),
});

export interface Imported extends Preview {
  format: string;
  committed: boolean;
  /** What it changes in desk.md and rules.md. */
  settings: Text[];
}

/** Reads the file, and fetches all that the network must give before the lock is taken. */
async function prepare(desk: Desk, given: z.output<typeof input>): Promise<Asked> {
  const { file, text, bytes, dateOrder, currency, account, symbols, parents, undo } = given;
  const content = bytes ?? text;
  if (content === undefined || (bytes && text !== undefined)) throw badInput("BAD_INPUT", phrase("import.textOrBytes"));
  const options = { currency: currency ?? desk.settings.currency, dateOrder, today: ownersToday(desk) };
  const statement = await desk.statements.read(file, content, options);
  await checkCurrencies(desk, file, statement);
  identify(statement.rows, `${statement.format} ${account?.toLowerCase() ?? ""}`);
  rename(statement, symbols);
  statement.broker = account ?? statement.broker;
  const histories = await readHistories(desk, [
    ...(await symbolsToPrice(desk, statement.rows)),
    ...Object.values(parents),
  ]);
  if (!currency) await settleCurrencies(desk, file, statement, histories);
  const prices = await readPastPrices(desk, statement.rows, histories);
  return { file, statement, prices, parents, isNamed: account !== undefined, undo };
}

async function book(desk: Desk, asked: Asked, asIs: boolean): Promise<Preview> {
  const previews: Preview[] = [];
  await desk.journal.transact(
    async () => {
      const { preview, drafts, otherSymbols } = await previewImport(desk, asked);
      const commands = preview.missing.map(({ command }) => `  ${command}`);
      if (commands.length > 0 && !asIs) {
        const others = [...otherSymbols, phrase("import.orAsIs")];
        throw refused("OPENING_BALANCES", joined("lines", [phrase("import.missing"), ...commands, ...others]));
      }
      previews.push(preview);
      asked.statement.rows = [];
      return drafts;
    },
    { reported: asIs },
  );
  // A transaction that was not refused has decided once.
  return previews[0] as Preview;
}

function resultOf(
  { format, assets, rows, skipped }: Statement,
  preview: Preview,
  settings: AssetChanges,
): Omit<Imported, "committed"> {
  // A row that only asks for settings counts by whether they change.
  const lines = new Set([...rows, ...skipped].map(({ line }) => line));
  const alone = assets.filter(({ line }) => !lines.has(line));
  const changed = alone.filter(({ line }) => settings.changedLines.has(line)).length;
  return {
    format,
    ...preview,
    added: preview.added + changed,
    duplicates: preview.duplicates + alone.length - changed,
    settings: settings.changes,
  };
}

export const importStatement = operation(
  {
    name: "import",
    about: "Previews a statement, or books it in one transaction.",
    // openInvest's files change settings and targets.
    access: "owner",
    input,
    output: z.looseObject({
      id: z.string().nullable(),
      format: z.string(),
      added: z.number(),
      duplicates: z.number(),
      skipped: z.array(z.object({ line: z.number(), reason: z.string() })),
      cashChange: z.record(z.string(), decimal),
    }),
  },
  async (desk, given): Promise<Imported> => {
    const asked = await prepare(desk, given);
    const { statement } = asked;
    if (given.commit && desk.venue.books === "broker" && statement.rows.length > 0)
      throw refused("BROKER_KEEPS_THE_BOOKS", phrase("import.brokerKeeps", { broker: desk.venue.name }));
    const assets = await inBaseCurrency(desk, statement);
    const counted = { ...statement, assets, rows: assets.length > 0 ? statement.rows : [] };
    if (!given.commit) {
      const { preview } = await previewImport(desk, asked);
      return { ...resultOf(counted, preview, await assetChanges(desk, assets)), id: null, committed: false };
    }
    const result = await desk.store.lock("settings", async () => {
      const settings = await assetChanges(desk, assets);
      const preview = await book(desk, asked, given.asIs);
      for (const [name, changed] of Object.entries(settings.files)) await desk.store.replace(name, changed);
      return resultOf(counted, preview, settings);
    });
    // New settings need a desk that was opened with them, so the views are then the caller's to write.
    if ((result.id || given.undo) && result.settings.length === 0) await desk.afterChange();
    return { ...result, committed: true };
  },
);
