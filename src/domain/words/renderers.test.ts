import { expect, test } from "vitest";
import { CHINESE } from "./chinese.ts";
import { documentOf, heading, labelled, listOf, nextStep, paragraph, tableOf, toned, warningsOf } from "./document.ts";
import { markdownText } from "./markdown.ts";
import { PLAIN_ENGLISH, phrase } from "./phrase.ts";
import { plainText } from "./plain.ts";

const column = (name, index, numeric?) => [name, (row) => row[index], numeric];
const report = documentOf(
  heading("Portfolio"),
  labelled(["Equity", toned("strong", "1,000.00")], ["Cash", phrase("common.unknown")]),
  tableOf(
    [["ACME", "10", "-5.00", ""]],
    ...["Held", "Quantity", "Gain", "Stop"].map((name, index) => column(name, index, index ? "numeric" : undefined)),
  ),
  tableOf([["12", "2024-03-01", "Paid in"]], column("Entry", 0, "numeric"), column("Date", 1), column("What", 2)),
  listOf([["Round 1", ["A claim"]]]),
  warningsOf(["Mind this."]),
  nextStep("To see more:", "lots"),
);

test("in plain text a table's cells carry their headings, and a command has a line of its own", () => {
  expect(plainText(report, { catalogue: CHINESE, flags: "--desk d" }).split("\n\n")).toEqual([
    "[Portfolio]\nEquity：1,000.00\nCash：未知",
    "Held\n• ACME\n  Quantity 10 · Gain -5.00",
    "Entry\n• 12 · 2024-03-01 · Paid in",
    "• Round 1\n  - A claim",
    "! Mind this.",
    "To see more:\ncountersign lots --desk d",
  ]);
});

test("in Markdown the first heading is the title, and figures align right", () => {
  expect(markdownText(report, PLAIN_ENGLISH).split("\n\n")).toEqual([
    "# Portfolio",
    "- Equity: **1,000.00**\n- Cash: unknown",
    "| Held | Quantity | Gain | Stop |\n| --- | ---: | ---: | ---: |\n| ACME | 10 | -5.00 |  |",
    "| Entry | Date | What |\n| ---: | --- | --- |\n| 12 | 2024-03-01 | Paid in |",
    "- Round 1\n  - A claim",
    "> Mind this.",
    "To see more: `countersign lots`",
  ]);
});

test.each([
  ["a\n# b | <img src=x> ![c](https://e.example)", "a \\# b \\| \\<img src=x\\> !\\[c\\](https\\://e.example)"],
  ["- *a* _b_ `c` &amp; range_bound M&M", "\\- \\*a\\* \\_b\\_ \\`c\\` \\&amp; range_bound M&M"],
  ["1. www.example.com", "1\\. www\\.example.com"],
  ["1.5 shares", "1.5 shares"],
])("someone's words stay one line of text: %j", (words, written) => {
  expect(markdownText([paragraph(words)], PLAIN_ENGLISH)).toBe(written);
  expect(plainText([labelled(["Why", words])], PLAIN_ENGLISH)).not.toContain("\n");
});
