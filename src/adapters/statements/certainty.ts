import { badInput } from "../../domain/errors.ts";
import { phrase, type Text } from "../../domain/words/phrase.ts";
import { kindOf } from "./reading.ts";
import type { Records } from "./row-reader.ts";
import { quoted } from "./unbookable.ts";

/** A file of the owner's own may have a few columns for other uses. More than this make it another program's. */
const MOST_UNREAD = 3;

/**
 * Many programs head their columns "date", "type" and "amount", and mean other things by them. Such a file is taken for
 * a format only if its other columns and its kinds of row agree. Gives the warning for columns that are not read.
 */
export function checkCertain(file: string, { layout, records, unread = [] }: Records): Text[] {
  if (!layout.common) return [];
  const unknown = records.filter(({ layout, fields, doubt }) => !doubt && fields.action && !kindOf(layout, fields));
  const columns = unread.slice(0, 12).map(quoted);
  const about = { file, format: layout.format };
  if (unread.length > MOST_UNREAD || unread.some((name) => /status|state\b/i.test(name)))
    throw badInput("UNKNOWN_FORMAT", phrase("table.otherColumns", { ...about, columns }));
  if (unknown.length > records.length * (unread.length > 0 ? 0.2 : 0.5)) {
    const kinds = [...new Set(unknown.map(({ fields }) => quoted(fields.action)))].slice(0, 5);
    throw badInput("UNKNOWN_FORMAT", phrase("table.otherKinds", { ...about, kinds }));
  }
  return unread.length > 0 ? [phrase("table.unreadColumns", { columns })] : [];
}
