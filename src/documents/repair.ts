import type { ResultOf } from "../desk/operation.ts";
import { describeUnproved, type Found, type repair } from "../desk/repair/repair.ts";
import {
  type Document,
  documentOf,
  listOf,
  nextStep,
  paragraph,
  section,
  tableOf,
  toned,
  warningsOf,
} from "../domain/words/document.ts";
import { phrase, type Text } from "../domain/words/phrase.ts";

const MOST_SHOWN = 20;

const more = ({ length }: unknown[]): Document =>
  length > MOST_SHOWN ? [paragraph(toned("muted", phrase("repair.more", { count: length - MOST_SHOWN })))] : [];

const entries = (title: Text, found: Found[]): Document =>
  section(
    title,
    tableOf(
      found.slice(0, MOST_SHOWN),
      ["#", ({ seq }) => String(seq), "numeric"],
      [phrase("repair.written"), ({ recordedAt }) => recordedAt.slice(0, 16).replace("T", " ")],
      [phrase("history.what"), ({ summary }) => summary],
    ),
    more(found),
  );

const listed = (title: Text, items: Text[]): Document =>
  section(title, listOf(items.slice(0, MOST_SHOWN)), more(items));

/** `command` is the one that was typed, to which `--commit` can be added. */
export function repairDocument(result: ResultOf<typeof repair>, command: string): Document {
  const { damage, committed, restored, merged, lost, kept, entries: count } = result;
  if (!damage && restored.length + merged.length + lost.length === 0)
    return [paragraph(phrase("repair.whole", { count }))];
  const files = [...new Set([...restored, ...merged].map(({ file }) => file))];
  return documentOf(
    !committed && warningsOf([damage]),
    entries(phrase("repair.restored"), restored),
    entries(phrase("repair.merged"), merged),
    entries(phrase("repair.needless"), result.needless),
    entries(phrase("repair.leftOut"), result.leftOut),
    listed(phrase("repair.lost"), lost.map(describeUnproved)),
    listed(phrase("repair.foreign"), result.foreign.map(describeUnproved)),
    listed(
      phrase("repair.closed"),
      result.closedTickets.map((ticket) => phrase("log.ticket", ticket)),
    ),
    warningsOf(result.warnings),
    files.length > 0 && paragraph(toned("muted", phrase("repair.from", { files }))),
    committed && paragraph(toned("strong", phrase("repair.done", { count }))),
    kept.length > 0 && paragraph(phrase("repair.kept", { files: kept })),
    !committed && lost.length > 0 && nextStep(phrase("repair.tryOther"), "repair --from FILE"),
    !committed &&
      (lost.length > 0
        ? nextStep(phrase("repair.goWithout"), `${command} --commit --drop-lost`)
        : nextStep(phrase("repair.toCommit"), `${command} --commit`)),
  );
}
