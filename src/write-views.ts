import { lookAtAccount } from "./desk/account/read-account.ts";
import type { Status } from "./desk/account/status-of.ts";
import { statusOf } from "./desk/account/status-of.ts";
import type { Desk } from "./desk/desk.ts";
import { sha256 } from "./desk/journal/chain.ts";
import { snapshotOf } from "./desk/peers/aelix/snapshot.ts";
import { VIEW_FILES } from "./desk/view-files.ts";
import { statusDocument } from "./documents/status.ts";
import { heading, paragraph } from "./domain/words/document.ts";
import { markdownText } from "./domain/words/markdown.ts";
import { PLAIN_ENGLISH, phrase, spoken } from "./domain/words/phrase.ts";

/** The last line vouches for the rest, which is how an edit by hand is noticed. */
const sealed = (page: string): string => `${page}\n\n<!-- ${sha256(page).slice(0, 16)} -->`;

function wasEdited(text: string): boolean {
  const plain = text.replaceAll("\r\n", "\n").trimEnd();
  return sealed(plain.slice(0, plain.lastIndexOf("\n\n"))) !== plain;
}

async function writePortfolio({ store, notify }: Desk, status: Status): Promise<void> {
  const before = await store.read(VIEW_FILES.portfolio);
  if (before && wasEdited(before)) {
    const copy = `portfolio.edited-${sha256(before).slice(0, 8)}.md`;
    await store.replace(copy, before);
    notify(phrase("desk.editedView", { file: VIEW_FILES.portfolio, copy }));
  }
  const page = [
    heading(phrase("portfolio.title")),
    paragraph(phrase("portfolio.note", { at: status.at })),
    ...statusDocument(status),
  ];
  await store.replace(VIEW_FILES.portfolio, `${sealed(markdownText(page, PLAIN_ENGLISH))}\n`);
}

/** Writes the views from the journal as it is now. Whoever comes last has the latest state. */
export async function writeViews(desk: Desk): Promise<void> {
  if (await desk.journal.damage()) return;
  let view = await lookAtAccount(desk);
  await desk.store.lock("views", async () => {
    if ((await desk.journal.read()).seq !== view.state.seq) view = await lookAtAccount(desk);
    await writePortfolio(desk, statusOf(view));
    await desk.store.replace(VIEW_FILES.snapshot, `${JSON.stringify(spoken(await snapshotOf(desk, view)), null, 2)}\n`);
  });
  if (view.state.decisions.lastRunId) await (await import("./desk/runs/transcripts.ts")).restoreTranscripts(desk);
}
