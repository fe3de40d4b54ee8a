import { expect, test } from "vitest";
import { barsOf, randomBars } from "../../../../test/support/bars.ts";
import { answering, serveSources } from "../../../../test/support/price-sources.ts";
import { asOfInstant } from "../../../domain/market/calendar.ts";
import { dayOf } from "../../../domain/time.ts";
import { sourcedPrices } from "../sourced-prices.ts";
import { tencent } from "./tencent.ts";
import { readActions } from "./tencent-actions.ts";

const AT = asOfInstant("2024-03-28");
const historyOf = (symbol, at = AT) => sourcedPrices([tencent]).history(symbol, at);

test("a long history is read backwards a page at a time, and never served cut short by throttling", async () => {
  const bars = randomBars({ count: 1200 });
  const { asked } = await serveSources({ "000001.SZ": bars });
  expect([(await historyOf("000001.SZ")).bars.close, asked.length]).toEqual([bars.close, 3]);

  const { trouble, only } = await serveSources({});
  only.tencent = {
    get "000001.SZ"() {
      queueMicrotask(() => Object.assign(trouble, { tencent: answering(200, "", { "retry-after": "60" }) }));
      return bars;
    },
  };
  await expect(historyOf("000001.SZ")).rejects.toThrow("Tencent is limiting requests");
});

test.each([
  ["688111.SS", "CNY"],
  ["900901.SS", "USD"],
  ["200002.SZ", "HKD"],
  ["0700.HK", "HKD"],
  ["9988.HK", "HKD"],
  ["9801.HK", "USD"],
])("%s is in %s, with its volume in shares", async (symbol, currency) => {
  await serveSources({ [symbol]: barsOf([10, 11]) });
  const { bars, ...history } = await historyOf(symbol);
  expect([history.currency, history.name, bars.volume[0]]).toEqual([currency, "样例股份", 5_000_000]);
});

test.each([
  [{ FHcontent: "10派239.57元" }, [], ["23.957 CNY"], true],
  [{ FHcontent: "10送3股转2股派6元" }, ["15:10"], ["0.4 CNY"], true],
  [{ FHcontent: "10配3股" }, [], [], false],
  [{ FHcontent: "末期息0.2人民币;相当于0.23005港元;特别股息港币1.5元;" }, [], ["0.23005 HKD", "1.5 HKD"], true],
  [{ FHcontent: "末期股息每10股人民币1.65元" }, [], ["0.165 CNY"], true],
  [{ FHcontent: "中期息港币12.5仙" }, [], [], false],
  [{ FHcontent: "实物分派:每10股分派1股美团" }, [], [], false],
  [{ hgcgContent: "每1股拆分成5股" }, ["5:1"], [], true],
  [{ hgcgContent: "每8股合成1股" }, ["1:8"], [], true],
  [{ hgcgContent: "每10股送1股" }, ["11:10"], [], true],
  [{ ggContent: "供股 12股供5股,每股28.000元" }, [], [], false],
  [{ FHcontent: "", HGcontent: "回购178.80万股" }, [], [], true],
])("the remarks %j", (remarks, splits, dividends, isWhole) => {
  const read = readActions("2024-03-28", remarks);
  expect([
    read.splits.map(({ to, from }) => `${to}:${from}`),
    read.dividends.map(({ amount, currency }) => `${amount} ${currency}`),
    read.isWhole,
  ]).toEqual([splits, dividends, isWhole]);
});

test("a halving that no remark explains is refused while recent, and later starts the history", async () => {
  const bars = barsOf([...Array(10).fill(2), ...Array(70).fill(1)]);
  await serveSources({ "512480.SS": bars });
  const dayAt = (index) => asOfInstant(dayOf(bars.days[index]));
  expect((await historyOf("512480.SS", dayAt(9))).bars.close).toHaveLength(10);
  await expect(historyOf("512480.SS", dayAt(10))).rejects.toThrow("may be a split that it does not list");
  expect((await historyOf("512480.SS")).bars.close).toEqual(bars.close.subarray(10));
});
