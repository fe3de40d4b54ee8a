import { importsIn, type PastImport } from "../desk/import/imports.ts";
import { aFew } from "../domain/ledger/cautions.ts";
import { describeBooked } from "../domain/ledger/describe.ts";
import { dayOfEntry, effectiveEntries } from "../domain/ledger/entries.ts";
import { isImported } from "../domain/statement/statement.ts";
import { shellWord } from "../domain/text.ts";
import { joined, phrase, sentences, type Text } from "../domain/words/phrase.ts";
import type { Check, Checks } from "./check.ts";
import { marketMisreadingsIn } from "./market-misreadings.ts";
import { type Misreading, misreadingsIn } from "./misreadings.ts";

const NAMED_AT_MOST = 12;

/** The labels that brokers' own formats give. Any other was given with `--account`. */
const LABELS = /^(Robinhood|Schwab|Fidelity|Vanguard|Interactive Brokers|Trading 212|CommSec)$/;

function redoOf({ id, entries }: PastImport): string {
  const [account] = entries.flatMap((entry) => ("broker" in entry && entry.source !== "plain" && entry.broker) || []);
  return `FILE --undo ${id}${account && !LABELS.test(account) ? ` --account ${shellWord(account)}` : ""}`;
}

function checksOn(past: PastImport, found: Misreading[]): Check[] {
  const { id, format, from, to } = past;
  const named = phrase("import.named", { id, format, from, to });
  const redo = redoOf(past);
  if (found.length === 0) return [{ name: "imports", status: "ok", detail: phrase("misread.none", { named, redo }) }];
  // One import in the old one's place mends all at once, so single commands are given only if they mend all.
  const needsFile = found.length > NAMED_AT_MOST || found.some(({ commands }) => commands.length === 0);
  const lineOf = ({ kind, entries, commands }: Misreading): Text =>
    sentences(
      phrase(`misread.${kind}`, {
        entries: joined(
          "clauses",
          entries
            .slice(0, 4)
            .map((entry) =>
              phrase("misread.entry", { seq: entry.seq, day: dayOfEntry(entry), what: describeBooked(entry) }),
            ),
        ),
      }),
      ...(needsFile ? [] : commands.map((command) => phrase("misread.mend", { command }))),
    );
  const more = found.slice(NAMED_AT_MOST).flatMap(({ entries }) => entries.map(({ seq }) => String(seq)));
  const details = [
    phrase("misread.some", { named }),
    ...found.slice(0, NAMED_AT_MOST).map(lineOf),
    more.length > 0 && phrase("misread.more", { seqs: aFew(more) }),
    needsFile && phrase("misread.redo", { redo }),
  ];
  return details.flatMap((detail) => (detail ? { name: "imports", status: "warning", detail } : []));
}

/** What imports of format 1 booked wrongly, and the commands that put it right. */
export const booksChecks: Checks = async (desk) => {
  const lines = await desk.journal.entries().catch(() => []);
  const all = effectiveEntries(lines);
  const old = all.filter(
    (entry) => isImported(entry) && !entry.importId && entry.source !== "owner" && !entry.replaces,
  );
  if (old.length === 0) return [];
  const plain = misreadingsIn(old, all);
  const named = new Set(plain.flatMap(({ entries }) => entries));
  const suspects = old.filter((entry) => entry.type === "trade" || !named.has(entry));
  const found = [...plain, ...(await marketMisreadingsIn(desk, suspects, all))].sort(
    (a, b) => (a.entries[0]?.seq ?? 0) - (b.entries[0]?.seq ?? 0),
  );
  const stands = new Set(old);
  return importsIn(lines).flatMap((past) => {
    const own = new Set(past.entries);
    if (past.format.startsWith("openinvest") || !past.entries.some((entry) => stands.has(entry))) return [];
    return checksOn(
      past,
      found.filter(({ entries: [first] }) => first && own.has(first)),
    );
  });
};
