import { type Document, documentOf, paragraph, toned, warningsOf } from "../domain/words/document.ts";
import { phrase, type Text } from "../domain/words/phrase.ts";

interface Counts {
  files: number;
  entries: number;
}

export const backupDocument = ({
  file,
  files,
  entries,
  leftOut,
}: Counts & { file: string; leftOut: string[] }): Document =>
  documentOf(
    paragraph(phrase("backup.written", { file, files, entries })),
    leftOut.length > 0 && paragraph(toned("muted", phrase("backup.leftOut", { names: leftOut }))),
  );

export const restoredDocument = ({
  desk,
  files,
  entries,
  warnings,
}: Counts & { desk: string; warnings: Text[] }): Document =>
  documentOf(paragraph(phrase("backup.restored", { dir: desk, files, entries })), warningsOf(warnings));
