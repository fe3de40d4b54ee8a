import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { tempDir } from "../../../test/support/cli.ts";
import { loopback } from "../../../test/support/loopback.ts";
import { dataPath, noData } from "../../../test/support/shared-data.ts";
import { spoken } from "../../domain/words/phrase.ts";
import { folderResearch } from "./folder-research.ts";
import { accountsAt, readFilings } from "./sec-facts.ts";
import { webResearch } from "./web-research.ts";
import { readSearch, searchReply } from "./yahoo-search.ts";
import { readSummary } from "./yahoo-summary.ts";

const APRIL = "2024-04-15T19:59:59.000Z";
const wire = (name) => JSON.parse(readFileSync(dataPath("wire", `${name}.json`), "utf8"));

afterEach(() => vi.unstubAllEnvs());

/** With its phrases written out, as a program gets them. */
const plain = (research) => ({
  company: async (...asked) => spoken(await research.company(...asked)),
  marketNews: async (at) => spoken(await research.marketNews(at)),
});

function folderWith(text, name = "ACME.research.json") {
  const folder = tempDir();
  writeFileSync(join(folder, name), text);
  return plain(folderResearch(folder));
}

/** Yahoo and the SEC, with Yahoo's rule that a summary needs its cookie and crumb. */
async function webWith(replies, cookiePage = "/") {
  const server = await loopback((request, response) => {
    const { pathname, searchParams } = new URL(request.url, "http://127.0.0.1");
    if (pathname === cookiePage) return response.writeHead(404, { "set-cookie": "A3=pass; Path=/" }).end();
    if (pathname === "/") return request.socket.destroy();
    if (pathname.endsWith("getcrumb")) return response.end("c/rumb");
    const isLetIn =
      !pathname.includes("quoteSummary") ||
      (request.headers.cookie === "A3=pass" && searchParams.get("crumb") === "c/rumb");
    const reply = Object.entries(replies).find(([part]) => `${pathname}=${searchParams.get("q")}&`.includes(part))?.[1];
    return response.writeHead(isLetIn ? (reply ? 200 : 403) : 401).end(JSON.stringify(reply));
  });
  vi.stubEnv("COUNTERSIGN_YAHOO_URL", server.url);
  vi.stubEnv("COUNTERSIGN_SEC_URL", server.url);
  vi.stubEnv("COUNTERSIGN_HOME", tempDir());
  return Object.assign(plain(webResearch), { requests: server.requests });
}

const story = (title, at) => ({ title, relatedTickers: ["ACME"], providerPublishTime: at && Date.parse(at) / 1000 });
const year = (end, filed, val) => ({
  start: `${Number(end.slice(0, 4)) - 1}${end.slice(4)}`,
  end,
  filed,
  val,
  form: "10-K",
});

const SOURCES = {
  folder: () =>
    folderWith(
      `\ufeff${JSON.stringify({
        company: { name: "Acme Ceramics" },
        fundamentals: [
          { knownAt: "2023-05-02", values: { netIncome: 10 } },
          { knownAt: "2024-05-02", values: { netIncome: 99 } },
        ],
        headlines: [
          { title: "Known", knownAt: "2024-04-14 09:00:00+02:00" },
          { title: "Undated" },
          { title: "Later", knownAt: "2024-04-15T20:05:00Z" },
        ],
      })}`,
    ),
  web: () =>
    webWith({
      search: {
        quotes: [{ symbol: "ACME.L", longname: "Acme Oil" }],
        news: [
          story("Known", "2024-04-14T07:00:00Z"),
          story("Undated"),
          story("Later", "2024-04-15T20:05:00Z"),
          { ...story("Other", "2024-04-14"), relatedTickers: ["OIL"] },
        ],
      },
      company_tickers: { 0: { cik_str: 7, ticker: "ACME", title: "Acme Ceramics" } },
      CIK0000000007: {
        facts: {
          "us-gaap": {
            NetIncomeLoss: {
              units: { USD: [year("2023-03-31", "2023-05-02", 10), year("2024-03-31", "2024-05-02", 99)] },
            },
          },
        },
      },
    }),
};

describe.each(Object.entries(SOURCES))("%s research", (_name, open) => {
  test("an undated article and a quarter filed later are withheld, and it says so", async () => {
    const research = await (await open()).company("ACME", APRIL);
    expect(research).toMatchObject({
      company: { name: "Acme Ceramics" },
      fundamentals: { knownAt: "2023-05-03T05:00:00.000Z", values: { netIncome: 10 } },
      earnings: null,
      headlines: [{ title: "Known", knownAt: "2024-04-14T07:00:00.000Z" }],
    });
    expect(research.gaps).toContainEqual({ part: "news", reason: "Withheld for want of a date: 1 item." });
    expect(research.gaps).toContainEqual({ part: "earnings", reason: expect.stringContaining("withheld") });
  });

  test("a company that it does not know has a gap for each part, and no error", async () => {
    const { fundamentals, headlines, gaps } = await (await open()).company("NONE", APRIL);
    expect([fundamentals, headlines]).toEqual([null, []]);
    expect(new Set(gaps.map(({ part }) => part))).toEqual(new Set(["fundamentals", "earnings", "news"]));
  });
});

test.each([
  ["{", "is not valid JSON"],
  ['{"fundamentals":[{"knownAt":"04/10/2024","values":{}}]}', "fundamentals.0.knownAt"],
])("a broken research file %s names its mistake", async (text, words) => {
  expect((await folderWith(text).company("ACME", APRIL)).gaps[0].reason).toContain(words);
});

test("with both services out of reach, the gaps name them", async () => {
  vi.stubEnv("COUNTERSIGN_HOME", tempDir());
  const { gaps } = await plain(webResearch).company("ACME", new Date().toISOString());
  expect(gaps.map(({ reason }) => reason).join()).toMatch(/Yahoo could not be reached.*SEC could not be reached/);
});

test("today's accounts come from Yahoo, once, and are never used for a past date", async () => {
  const soon = Math.round(Date.now() / 1000) + 5 * 86_400;
  const result = [
    {
      financialData: { revenueGrowth: { raw: 0.1 }, profitMargins: {}, grossMargins: 0 },
      calendarEvents: { earnings: { earningsDate: [soon] } },
    },
  ];
  const research = await webWith({ quoteSummary: { quoteSummary: { result } }, search: {} });
  const now = new Date().toISOString();
  const [first] = await Promise.all([research.company("ACME", now), research.company("ACME", now)]);
  expect(first.fundamentals.values).toEqual({ revenueGrowth: 0.1 });
  expect(first.earnings.knownAt).toBe(now);
  expect(research.requests.filter(({ url }) => url.includes("quoteSummary"))).toHaveLength(1);
  const past = await research.company("ACME", APRIL);
  expect([past.fundamentals, past.earnings]).toEqual([null, null]);
  expect(past.gaps.map(({ reason }) => reason).join()).toContain("COUNTERSIGN_SEC_CONTACT");
});

test("a proxy statement does not restate the accounts, and a part of revenue is not the whole", () => {
  const report = (val) => year("2023-12-31", "2024-02-20", val);
  const proxy = { ...year("2023-12-31", "2024-04-01", 40_000), form: "DEF 14A" };
  const gaap = {
    NetIncomeLoss: { units: { USD: [report(-40), proxy] } },
    Revenues: { units: { USD: [report(20)] } },
    RevenueFromContractWithCustomerExcludingAssessedTax: { units: { USD: [report(200)] } },
  };
  const { values } = accountsAt(readFilings({ facts: { "us-gaap": gaap } }), APRIL);
  expect(values).toEqual({ netIncome: -40, revenue: 200, profitMargin: -0.2 });
});

const accountsOf = (gaap) => {
  const concepts = Object.entries(gaap).map(([name, rows]) => {
    const unit = /PerShare/.test(name) ? "USD/shares" : /Shares/.test(name) ? "shares" : "USD";
    return [
      name,
      { units: { [unit]: [rows].flat().map((row) => (row.end ? row : year("2023-12-31", "2024-02-20", row))) } },
    ];
  });
  return accountsAt(readFilings({ facts: { "us-gaap": Object.fromEntries(concepts) } }), APRIL).values;
};

test.each([
  [716.4, { EarningsPerShareDiluted: 11.72 }, 11.725],
  [716_400, { EarningsPerShareDiluted: 11.72 }, 11.725],
  [716.4, { EntityCommonStockSharesOutstanding: 716_400_000 }, 11.725],
  [716_400_000, {}, 11.725],
  [716.4, {}, undefined],
])("a share count tagged as %d, beside %j, gives earnings per share of %s", (count, more, expected) => {
  const { eps } = accountsOf({ NetIncomeLoss: 8.4e9, WeightedAverageNumberOfDilutedSharesOutstanding: count, ...more });
  expect(eps && Number(eps.toFixed(3))).toBe(expected);
});

test.each([
  [{ RevenueFromContractWithCustomerExcludingAssessedTax: 62, RevenuesNetOfInterestExpense: 361 }, 361],
  [{ RevenueFromContractWithCustomerIncludingAssessedTax: 80 }, 80],
  [
    {
      RevenueFromContractWithCustomerIncludingAssessedTax: 80,
      RevenueFromContractWithCustomerExcludingAssessedTax: 35,
    },
    35,
  ],
])("revenue filed as %j is %d", (lines, revenue) => {
  expect(accountsOf({ NetIncomeLoss: 5, ...lines }).revenue).toBe(revenue);
});

test("a last quarter's growth is the year less its nine months", () => {
  const toDate = (end, val) => ({ ...year(end, "2024-02-20", val), start: `${end.slice(0, 4)}-01-01` });
  const Revenues = [
    toDate("2022-09-30", 300),
    toDate("2022-12-31", 400),
    toDate("2023-09-30", 290),
    toDate("2023-12-31", 415),
  ];
  expect(accountsOf({ NetIncomeLoss: 5, Revenues }).revenueGrowth).toBe(0.25);
});

test("where fc.yahoo.com is blocked, the cookie comes from Yahoo's own page", async () => {
  const quoteSummary = { quoteSummary: { result: [{ financialData: { totalRevenue: 7 } }] } };
  const research = await webWith({ quoteSummary, search: {} }, "/quote/SPY/");
  expect((await research.company("ACME", new Date().toISOString())).fundamentals.values).toEqual({ revenue: 7 });
});

test("a listing outside the US gets its stories by name, or a gap that does not say there are none", async () => {
  const at = "2024-04-14T07:00:00Z";
  const tied = (title, ...relatedTickers) => ({ ...story(title, at), relatedTickers });
  const quotes = [
    { symbol: "ACME.L", longname: "Acme Group plc" },
    { symbol: "ACMGY", longname: "Acme Group plc" },
    { symbol: "ACME", longname: "Acme Oil" },
    { symbol: "BOLT.L", longname: "Bolt plc" },
  ];
  const frontPage = [tied("Markets bolt higher"), tied("Acme Oil strikes", "ACME")];
  const research = await webWith({
    "=Acme Group plc&": {
      quotes,
      news: [...frontPage, tied("Grocer rises", "ACMGY"), tied("Acme Group's chief quits")],
    },
    search: { quotes, news: frontPage },
  });
  const titles = (await research.company("ACME.L", APRIL)).headlines.map(({ title }) => title);
  expect(titles).toEqual(["Grocer rises", "Acme Group's chief quits"]);
  const { headlines, gaps } = await research.company("BOLT.L", APRIL);
  expect([headlines, gaps.filter(({ part }) => part === "news")]).toEqual([
    [],
    [{ part: "news", reason: expect.stringContaining("there may well be news") }],
  ]);
});

test.each([
  [
    "a folder",
    (stories) =>
      folderWith(
        JSON.stringify({ headlines: stories.map(([title, knownAt]) => ({ title, knownAt })) }),
        "market-news.json",
      ),
  ],
  ["the web", (stories) => webWith({ "=^GSPC&": { news: stories.map((told) => story(...told)) } })],
])("market-wide headlines from %s are those known by then", async (_, open) => {
  const research = await open([
    ["Known", "2024-04-14T07:00:00Z"],
    ["Later", "2024-04-16T07:00:00Z"],
  ]);
  expect(await research.marketNews(APRIL)).toMatchObject({ headlines: [{ title: "Known" }], gaps: [] });
});

test("a folder gives a fund's make-up and its next ex-dividend date, as known then", async () => {
  const made = (knownAt, Energy) => ({ knownAt, sectors: { Energy }, holdings: [{ symbol: "OIL", weight: 0.1 }] });
  const file = {
    company: { name: "Acme Fund", isFund: true },
    compositions: [made("2024-01-02", 0.4), made("2024-05-02", 0.9)],
    exDividends: ["2024-03-15", "2024-06-14"].map((day) => ({ knownAt: "2024-01-02", day })),
  };
  expect(await folderWith(JSON.stringify(file)).company("ACME", APRIL)).toMatchObject({
    company: { isFund: true, sector: null },
    composition: { sectors: { Energy: 0.4 }, holdings: [{ symbol: "OIL", weight: 0.1 }] },
    exDividend: { day: "2024-06-14" },
  });
  const { gaps } = await folderWith(JSON.stringify({ compositions: [made("2024-01-02", 40)] })).company("ACME", APRIL);
  expect(gaps[0].reason).toBe(
    "ACME.research.json is not right at compositions.0.sectors. Give a fraction, such as 0.25 for 25%.",
  );
});

test("the SEC is not asked ten times in a second", async () => {
  const filers = [..."ABCDEFGHIJ"].map((ticker, cik_str) => ({ cik_str, ticker, title: ticker }));
  const research = await webWith({ search: {}, company_tickers: { ...filers }, CIK: { facts: {} } });
  const start = performance.now();
  await Promise.all(filers.map(({ ticker }) => research.company(ticker, APRIL)));
  expect(research.requests.filter(({ url }) => url.includes("CIK"))).toHaveLength(10);
  expect(performance.now() - start).toBeGreaterThan(1000);
});

describe.skipIf(noData)("recorded replies", () => {
  const summary = (name) => readSummary(name, wire(`yahoo-quoteSummary-${name}`), APRIL);

  test("Yahoo's summaries", () => {
    expect(summary("AAPL")).toMatchObject({
      company: { name: "Apple Inc." },
      fundamentals: [{ currency: "USD", values: { peRatio: 38.91442, debtToEquity: 1.45, revenue: 395760009216 } }],
      earnings: [{ day: "2025-04-30" }, { day: "2025-05-05" }],
    });
    expect(summary("MSFT-raw-fmt").fundamentals[0].values.revenueGrowth).toBe(0.181);
    expect(summary("QQQ")).toMatchObject({ company: { name: expect.stringContaining("QQQ") }, earnings: [] });
    expect(summary("no-fundamentals")).toEqual({});
  });

  test("a company has its sector and ex-dividend date, and a fund its sectors and largest holdings", () => {
    expect(summary("AAPL")).toMatchObject({
      company: { sector: "Technology", isFund: false },
      exDividends: [{ day: "2025-02-10" }],
      compositions: [],
    });
    const {
      company,
      compositions: [{ sectors, holdings }],
    } = summary("QQQ");
    expect([company.isFund, holdings.length, holdings[0].symbol]).toEqual([true, 10, "AAPL"]);
    expect([sectors.Technology, Object.values(sectors).reduce((sum, weight) => sum + weight)]).toEqual([
      expect.closeTo(0.508),
      expect.closeTo(1),
    ]);
  });

  test("a ratio of pence to pounds is left out", () => {
    const [{ currency, values }] = summary("OCDO.L").fundamentals;
    expect([currency, values.eps, values.priceToBook, values.forwardPe]).toEqual(["GBP", -0.26, undefined, undefined]);
  });

  test("Yahoo's searches", () => {
    const search = (symbol) => readSearch(symbol, searchReply.parse(wire(`yahoo-search-${symbol}`)));
    expect(search("AAPL").headlines[1]).toMatchObject({
      publisher: "Bloomberg",
      knownAt: "2025-02-25T05:54:47.000Z",
    });
    expect(search("OCDO.L").company.name).toBe("Ocado Group plc");
    expect(search("BJ0CDD2")).toEqual({ company: null, headlines: [] });
  });

  const filed = (name, day) => accountsAt(readFilings(wire(`sec-companyfacts-${name}`)), `${day}T20:00:00.000Z`);

  test("twelve months built from Apple's filings equal Yahoo's own for the same date", () => {
    const { values } = filed("AAPL", "2025-02-25");
    const yahoo = summary("AAPL").fundamentals[0].values;
    for (const id of ["revenue", "netIncome", "grossMargin", "eps"]) {
      expect(values[id] / yahoo[id], id).toBeCloseTo(1, 1);
    }
    expect(values.revenue).toBe(395_760e6);
    for (const id of ["revenueGrowth", "earningsGrowth"]) expect(values[id], id).toBeCloseTo(yahoo[id], 2);
  });

  test("a quarter counts from the day after it is filed, across a change of tag and a split", () => {
    expect(filed("AAPL", "2024-05-03").values.revenue).toBe(385_706e6);
    expect(filed("AAPL", "2024-05-04").values.revenue).toBe(381_623e6);
    expect(filed("AAPL", "2019-02-15").values.revenue).toBe(261_612e6);
    // The year's 57.4bn over the 17.0bn shares outstanding after the split.
    expect(filed("AAPL", "2020-11-15").values.eps).toBeCloseTo(3.38, 2);
  });

  test("a loss-maker has no earnings growth, and a foreign filer no figure per share", () => {
    const snow = filed("SNOW", "2025-06-15").values;
    expect([snow.netIncome < 0, snow.revenueGrowth > 0.2, snow.earningsGrowth]).toEqual([true, true, undefined]);
    const { values } = filed("LPA-ifrs", "2025-06-15");
    expect([values.revenue > 4e7, values.eps]).toEqual([true, undefined]);
  });
});
