import { expect, test } from "vitest";
import { testDesk } from "../../../test/support/desk.ts";
import { readTemplates } from "../../adapters/templates.ts";
import { deskChecks } from "../../doctor/desk-checks.ts";
import { spoken, textOf } from "../words/phrase.ts";
import { readWatchlist, withoutSymbol, withSymbol } from "./watchlist.ts";

function read(text) {
  const { symbols, unclear } = readWatchlist(text);
  return [symbols.join(" "), ...unclear.map((said) => Number(/line (\d+)/.exec(textOf(said))[1]))];
}

test.each([
  "- AAPL, MSFT",
  "- AAPL (Apple); MSFT (Microsoft)",
  "- AAPL and MSFT: both dear, unlike KO",
  "AAPL, MSFT",
  "aapl\nmsft",
  "- aapl - the phone maker\n- msft",
  "AAPL - Apple\nMSFT\tMicrosoft",
  "• AAPL\r\n• MSFT looks cheap\r\n",
  "-AAPL\n-MSFT",
  "1. **AAPL** AI phones\n2) `MSFT`",
  "- [x] $AAPL\n- [ ] [MSFT](https://example.com/NVDA)",
  "| Name | Ticker |\n|---|---|\n| Apple | AAPL |\n| IBM's rival | msft |",
  "Stock | Why\n---|---\nAAPL | phones\nMSFT | cloud",
  "- AAPL\n  - buy under 150\n  - 140\n- MSFT\n\n  Sell half at 500.",
  "- NASDAQ:AAPL\n- MSFT:NASDAQ",
  "- AAPL\n<!-- - TSLA -->\n<!--\n- GME\n\n- AMC\n-->\n# - F\n// KO\n- ~~NVDA~~ sold, for now\n- MSFT <!-- , T -->",
  "- ~~NVDA~~, AAPL, ~~KO~~, MSFT",
  "Tech\n\n- Phones\n  - AAPL\n- US:\n  - MSFT",
  "Tech: AAPL, MSFT",
  "- Apple Inc. (AAPL)\n- 微软（MSFT）",
  "AAPL，ＭＳＦＴ",
  "---\ntags:\n  - stocks\n---\nAAPL\nMSFT\n---",
  "I keep an eye on these two, and on little else.\n\n```\nAAPL\n```\n\n    MSFT",
  "- AAPL, a note that\n  runs on\nMSFT",
])("%j is AAPL and MSFT", (text) => expect(read(text)).toEqual(["AAPL MSFT"]));

test.each([
  ["- LSE:VOD\n- HKEX:700\n- BRK.B, ^VIX, GC=F, 600519.SS", ["VOD.L 0700.HK BRK.B ^VIX GC=F 600519.SS"]],
  ["- KO\n- buy under 150", ["KO", 2]],
  ["AAPL cheap under 150\n- KO", ["KO", 1]],
  ["AAPL MSFT\n\n- KO", ["KO", 1]],
  ["US stocks\n- KO\n\nFor my IRA:\n- PEP", ["KO PEP"]],
  ["- AAPL MSFT", ["AAPL", 1]],
  ["- AAPL, AI play", ["AAPL", 1]],
  ["- AAPL Apple, MSFT Microsoft", ["AAPL", 1]],
  ["# List\n\nAAPL MSFT\nApple\nmicrosoft", ["", 3, 4, 5]],
  ["- AAPL\n  - MSFT", ["AAPL MSFT", 2]],
  ["- BVMF:PETR4\n- 600519\n- 苹果", ["", 1, 2, 3]],
  ["```\nKO\nCoca Cola\n```", ["KO", 3]],
  ["| Name | Price |\n|---|---|\n| Apple | 150 |", ["", 3]],
])("%j gives %j: its symbols, and the lines that are named as unclear", (text, expected) =>
  expect(read(text)).toEqual(expected),
);

test("the template is clear, and what can be no symbol is refused by its line", () => {
  expect(read(readTemplates("desk")["watchlist.md"])).toEqual(["AAPL MSFT NVDA AMZN GOOGL JPM JNJ XOM KO SPY"]);
  expect(() => read("- KO\n- a/b")).toThrow('line 2: "a/b" is not a symbol');
});

test("adding and removing change that symbol alone", () => {
  const text = "- AAPL, MSFT (cloud), KO\n- T\n  - buy under 15\n\n| Symbol |\n|---|\n| F |\n";
  const less = ["MSFT", "KO", "T", "F"].reduce(withoutSymbol, text);
  expect(withSymbol(less, "T")).toBe("- AAPL\n\n| Symbol |\n|---|\n\n- T\n");
  expect(() => withSymbol("- KO\n\n<!-- never closed", "T")).toThrow("by hand");
});

test("doctor names an unclear line", async () => {
  const { desk } = await testDesk({ files: { "watchlist.md": "- KO\n- Apple" } });
  expect(spoken(await deskChecks(desk)).find(({ name }) => name === "watchlist")).toMatchObject({
    status: "warning",
    detail: expect.stringContaining('line 2: "- Apple" is unclear'),
  });
});
