import type { SourceUse } from "../domain/market/provenance.ts";
import { type Document, paragraph, toned } from "../domain/words/document.ts";
import { phrase } from "../domain/words/phrase.ts";

/** One line. The main source needs no list of symbols, and the owner's own files no mention. */
export function sourcesBlocks(uses: SourceUse[]): Document {
  const sources = uses
    .filter(({ source }) => !/\.csv$/i.test(source))
    .map(({ source, symbols }, index) => (index === 0 ? source : phrase("source.usedFor", { source, symbols })));
  return sources.length > 0 ? [paragraph(toned("muted", phrase("source.used", { sources })))] : [];
}
