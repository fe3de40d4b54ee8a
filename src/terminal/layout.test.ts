import { expect, test } from "vitest";
import { table, widthOf, wrap } from "./layout.ts";

test.each([
  ["plain · text", 12],
  ["贵州茅台", 8],
  ["e\u0301", 1],
  ["👨‍👩‍👧", 2],
  ["\x1b[31m黄金\x1b[39m", 4],
])("%j takes %i columns", (text, columns) => expect(widthOf(text)).toBe(columns));

test("wide letters keep a table's columns straight", () => {
  const rows = [
    ["黄金 🥇", "1"],
    ["ACME", "20"],
  ];
  expect(table(["Name", ">Held"], rows).split("\n").map(widthOf)).toEqual([13, 13, 13]);
});

test("no wrapped line is too wide, and no letter is lost, though Chinese has no spaces", () => {
  const text = `The broker says: ${"止损单保留，".repeat(12)} and nothing more.`;
  const lines = wrap(text, 31);
  expect(Math.max(...lines.map(widthOf))).toBeLessThanOrEqual(31);
  expect(lines.join("").replaceAll(" ", "")).toBe(text.replaceAll(" ", ""));
});
