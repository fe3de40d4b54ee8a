import { rulesInForce } from "../desk/setup/rules.ts";
import type { RuleChange, RulesReview } from "../desk/signing/sign-rules.ts";
import { formatShare } from "../domain/money/format.ts";
import type { Caps, Rules } from "../domain/settings/rules.ts";
import { RULES_FILE, readRules } from "../domain/settings/rules.ts";
import type { Instant } from "../domain/time.ts";
import type { Document } from "../domain/words/document.ts";
import {
  documentOf,
  labelled,
  listOf,
  paragraph,
  section,
  tableOf,
  toned,
  warningsOf,
} from "../domain/words/document.ts";
import type { Text } from "../domain/words/phrase.ts";
import { phrase } from "../domain/words/phrase.ts";
import { defineReport } from "./report.ts";

function valueBlocks({ caps, targets, riskProfile, approval }: Rules): Document {
  // `Object.entries` forgets that these are the caps' own names.
  const entries = Object.entries(caps ?? {}) as [keyof Caps, string | number][];
  const rows: [label: Text, value: string, key: string][] = [
    ...entries.map(([name, cap]): [Text, string, string] => [
      phrase(`cap.${name}`),
      typeof cap === "number" ? String(cap) : formatShare(cap, 2),
      name,
    ]),
    [phrase("rules.riskProfile"), riskProfile, "riskProfile"],
    [phrase("rules.approval"), approval, "approval"],
  ];
  const weights = targets.map(({ symbol, weight, maxOrder }): [Text, Text] => [
    symbol,
    maxOrder ? phrase("rules.maxOrder", { weight: formatShare(weight, 2), amount: maxOrder }) : formatShare(weight, 2),
  ]);
  return documentOf(
    tableOf(
      rows,
      ["", ([label]) => label],
      ["", ([, value]) => value, "numeric"],
      ["", ([, , key]) => toned("muted", key)],
    ),
    section(phrase("rules.targets"), labelled(...weights)),
  );
}

/** A cell drops spaces, and in these files they carry meaning. */
const indented = (line: string): string => line.replace(/(?<=^. +) /g, "·");

const changeBlocks = (signedAt: Instant | null, changes: RuleChange[]): Document => [
  paragraph(signedAt ? phrase("rules.since", { at: signedAt }) : phrase("rules.allNew")),
  ...changes.flatMap(({ file, change, lines }) =>
    section(
      phrase(`rules.file.${change}`, { file }),
      listOf(lines.map((line) => toned(line.startsWith("+") ? "good" : "bad", indented(line)))),
    ),
  ),
];

/** A line's meaning depends on where it stands, so the values follow as the desk will read them. */
export const signingDocument = ({ files, signedAt, changes }: RulesReview): Document =>
  documentOf(
    changeBlocks(signedAt, changes),
    section(phrase("rules.toSign"), valueBlocks(readRules(files[RULES_FILE] ?? ""))),
  );

export const report = defineReport({
  operation: rulesInForce,
  about: phrase("about.rules"),
  document: ({ strategies, signed, signedAt, changes, warnings, ...rules }) =>
    documentOf(
      valueBlocks(rules),
      section(
        phrase("rules.strategies"),
        listOf(
          strategies.map(({ name, about }) => (about ? phrase("common.labelled", { label: name, text: about }) : name)),
        ),
      ),
      signedAt && (signed ? paragraph(phrase("rules.unchanged", { at: signedAt })) : changeBlocks(signedAt, changes)),
      warningsOf([rules.problem && phrase("account.noBuy", { problem: rules.problem }), ...warnings]),
    ),
});
