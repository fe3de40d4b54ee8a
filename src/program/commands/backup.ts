import type { Command } from "commander";
import { unpack } from "../../adapters/store/archive.ts";
import { readBytes } from "../../adapters/tables/read-text.ts";
import { backup, restore } from "../../back-up.ts";
import { action, examples, show, voiceAt } from "../../connectors/cli/action.ts";
import { startProject } from "../../connectors/mcp/claude-code/refresh.ts";
import { JOURNAL_FILE, lastCommit } from "../../desk/journal/chain.ts";
import { repair } from "../../desk/repair/repair.ts";
import { backupDocument, restoredDocument } from "../../documents/backup.ts";
import { repairDocument } from "../../documents/repair.ts";
import { badInput } from "../../domain/errors.ts";
import { shellWord } from "../../domain/text.ts";
import { phrase } from "../../domain/words/phrase.ts";

const MAX_MEGABYTES = 2000;

async function journalIn(name: string): Promise<{ name: string; bytes: Buffer }> {
  const file = Buffer.from(await readBytes(name, MAX_MEGABYTES));
  const bytes = (await unpack(file))?.get(JOURNAL_FILE) ?? file;
  if (!lastCommit(bytes)) throw badInput("BAD_BACKUP", phrase("backup.damaged", { file: name }));
  return { name, bytes };
}

export function register(program: Command): void {
  program
    .command("backup <file>")
    .description("write the desk to one checked file, with no secrets")
    .addHelpText("after", examples("backup desk.tar.gz", "backup ~/Backups"))
    .action(
      action(async ({ args: [file], open }) => {
        const result = await backup(await open(), { file });
        return { json: result, text: () => backupDocument(result) };
      }),
    );

  program
    .command("restore <file> <dir>")
    .description("make a desk from a backup, in a new folder")
    .addHelpText("after", examples("restore desk.tar.gz my-desk"))
    .action(
      action(async ({ args: [file, dir], where, json }) => {
        const { desk, isJournalOnly, ...counts } = await restore(file, { ...where, dir });
        await startProject(desk);
        const warnings = [
          ...(isJournalOnly ? [phrase("backup.journalOnly")] : []),
          ...[await desk.journal.damage()].flatMap((damage) => damage?.said ?? []),
        ];
        const result = { desk: desk.dir, ...counts, warnings };
        show({ json: result, text: () => restoredDocument(result) }, json, voiceAt({ ...where, dir }));
        return undefined;
      }),
    );

  program
    .command("repair")
    .description("show what is wrong with the journal, and mend it")
    .option("--commit", "mend it; the damaged file is kept")
    .option("--from <file>", "take entries from this backup or journal too")
    .option("--drop-lost", "go on without the entries that no file has whole")
    .option("--as-is", "you put this journal back on purpose: bring nothing into it")
    .addHelpText("after", examples("repair", "repair --commit", "repair --from desk.tar.gz"))
    .action(
      action<{ from?: string; asIs?: boolean }>(async ({ options: { from, ...options }, open }) => {
        const result = await repair.phrased(await open(), {
          ...options,
          from: from ? await journalIn(from) : undefined,
        });
        const command = `repair${from ? ` --from ${shellWord(from)}` : ""}${options.asIs ? " --as-is" : ""}`;
        return { json: result, text: () => repairDocument(result, command) };
      }),
    );
}
