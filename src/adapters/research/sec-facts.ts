import * as z from "zod";
import type { Fundamentals } from "../../domain/market/research.ts";
import { addDays, dayNumber, type Instant } from "../../domain/time.ts";

const filing = z.object({
  start: z.string().optional(),
  end: z.string(),
  val: z.number(),
  filed: z.iso.date(),
  form: z.string().nullish(),
});
type Filing = z.output<typeof filing>;

const concept = z.object({ units: z.record(z.string(), z.array(filing)) });
const reply = z.object({ facts: z.record(z.string(), z.record(z.string(), z.unknown())) });

const NET_OF_TAX = "RevenueFromContractWithCustomerExcludingAssessedTax";
const WITH_TAX = "RevenueFromContractWithCustomerIncludingAssessedTax";

/** Each line under the names that it has had, in US GAAP and then in IFRS. */
const LINES = {
  revenue: ["Revenues", "RevenuesNetOfInterestExpense", NET_OF_TAX, WITH_TAX, "SalesRevenueNet", "Revenue"],
  netIncome: ["NetIncomeLoss", "ProfitLossAttributableToOwnersOfParent", "ProfitLoss"],
  grossProfit: ["GrossProfit"],
  operatingIncome: ["OperatingIncomeLoss", "ProfitLossFromOperatingActivities"],
  operatingCash: ["NetCashProvidedByUsedInOperatingActivities", "CashFlowsFromUsedInOperatingActivities"],
  investment: [
    "PaymentsToAcquirePropertyPlantAndEquipment",
    "PaymentsToAcquireProductiveAssets",
    "PurchaseOfPropertyPlantAndEquipmentClassifiedAsInvestingActivities",
  ],
  equity: ["StockholdersEquity", "EquityAttributableToOwnersOfParent", "Equity"],
  debt: ["LongTermDebt", "Borrowings"],
  currentAssets: ["AssetsCurrent", "CurrentAssets"],
  currentLiabilities: ["LiabilitiesCurrent", "CurrentLiabilities"],
  averageShares: ["WeightedAverageNumberOfDilutedSharesOutstanding"],
  sharesOutstanding: ["EntityCommonStockSharesOutstanding"],
  perShare: ["EarningsPerShareDiluted", "EarningsPerShareBasicAndDiluted"],
};

/** The few lines that we read, by unit. It is small enough to cache, which the whole reply is not. */
export type Filings = Record<keyof typeof LINES, Record<string, Filing[]>>;

/** A proxy statement repeats past net income, at times a thousand times off or with the wrong sign. */
const isReport = ({ form }: Filing): boolean => /^(?:10-[KQ]|[24]0-F|[68]-K)/.test(form ?? "");

const periodOf = ({ start, end, filed }: Filing): string => `${start} ${end} ${filed}`;

export function readFilings(body: unknown): Filings {
  const concepts: Record<string, unknown> = Object.assign({}, ...Object.values(reply.parse(body).facts));
  const unitsOf = (name: string): Record<string, Filing[]> => concept.safeParse(concepts[name]).data?.units ?? {};
  // Sales with the tax that was collected on them count only where a filing gives none without.
  const netOfTax = new Set(Object.values(unitsOf(NET_OF_TAX)).flat().map(periodOf));
  const lines = Object.entries(LINES).map(([line, names]) => {
    const units: Record<string, Filing[]> = {};
    for (const name of names) {
      const counts = (row: Filing): boolean => isReport(row) && !(name === WITH_TAX && netOfTax.has(periodOf(row)));
      for (const [unit, rows] of Object.entries(unitsOf(name)))
        units[unit] = [...(units[unit] ?? []), ...rows.filter(counts)];
    }
    // One filing may use several of these names, some for a part. The largest is the total, and is found first.
    if (line === "revenue") for (const rows of Object.values(units)) rows.sort((a, b) => b.val - a.val);
    return [line, units];
  });
  return Object.fromEntries(lines);
}

/** EDGAR gives a filing's date and not its hour, so it counts from the next day. */
const publicAt = (filed: string): Instant => `${addDays(filed, 1)}T05:00:00.000Z`;

const gap = (from: string, to: string): number => dayNumber(to) - dayNumber(from);
const lengthOf = ({ start, end }: Filing): number => (start ? gap(start, end) : 0);
/** Fiscal years of 52 or 53 weeks move each date by up to a week. */
const isNear = (days: number, wanted: number): boolean => Math.abs(days - wanted) <= 10;

/** The twelve months to `end`: a whole year, or else the last one plus this year to date, less the same a year ago. */
function trailing(rows: Filing[], end: string): number {
  const ending = rows.filter((row) => row.start && isNear(gap(row.end, end), 0));
  const year = ending.find((row) => isNear(lengthOf(row), 365));
  if (year) return year.val;
  for (const toDate of ending) {
    const lastYear = rows.find((row) => isNear(lengthOf(row), 365) && isNear(gap(row.end, toDate.start ?? end), 1));
    const before = rows.find((row) => isNear(gap(row.end, end), 365) && isNear(lengthOf(row), lengthOf(toDate)));
    if (lastYear && before) return lastYear.val + toDate.val - before.val;
  }
  return Number.NaN;
}

const QUARTER_DAYS = 91;

/** The three months to `end`. A last quarter is not filed apart: it is the year less the nine months. */
function quarter(rows: Filing[], end: string): number {
  const ending = rows.filter((row) => row.start && isNear(gap(row.end, end), 0));
  // Some retailers' quarters have twelve weeks, and one of them sixteen or seventeen.
  const isQuarter = (days: number): boolean => days >= QUARTER_DAYS - 10 && days <= QUARTER_DAYS + 30;
  const own = ending.find((row) => isQuarter(lengthOf(row)));
  if (own) return own.val;
  for (const toDate of ending) {
    const before = rows.find((row) => row.start === toDate.start && isQuarter(gap(row.end, toDate.end)));
    if (before) return toDate.val - before.val;
  }
  return Number.NaN;
}

/** The average share count a year before over the latest. One filing gives both, so no split lies between. */
function sharesThenOverNow(rows: Filing[], end: string): number {
  const [now] = rows.filter((row) => row.end === end).sort((a, b) => lengthOf(a) - lengthOf(b));
  const then = rows.find(
    (row) => row.filed === now?.filed && isNear(gap(row.end, end), 365) && isNear(lengthOf(row), lengthOf(now)),
  );
  return now && then ? then.val / now.val : Number.NaN;
}

/** Above this, earnings per share that no filing confirms are more likely a miscount of the shares. */
const MOST_UNCONFIRMED_EPS = 1000;

/** Some filers tag their share count in thousands or millions. The earnings per share that they report show which. */
function earningsPerShare(netIncome: number, shares: number, impliedShares: number): number {
  const thousands = Math.round(Math.log10(impliedShares / shares) / 3);
  const eps = netIncome / (shares * 1000 ** (Number.isFinite(thousands) ? thousands : 0));
  return Number.isFinite(thousands) || Math.abs(eps) <= MOST_UNCONFIRMED_EPS ? eps : Number.NaN;
}

/** The accounts as they had been filed by `at`. A restatement counts only from its own filing. */
export function accountsAt(filings: Filings, at: Instant): Fundamentals | null {
  const known = (line: keyof Filings, unit: string): Filing[] =>
    (filings[line][unit] ?? [])
      .filter(({ filed }) => publicAt(filed) <= at)
      .sort((a, b) => b.end.localeCompare(a.end) || b.filed.localeCompare(a.filed));
  const [currency = "USD"] = Object.keys(filings.netIncome).sort(
    (a, b) => known("netIncome", b).length - known("netIncome", a).length,
  );
  const [latest] = known("netIncome", currency);
  if (!latest) return null;
  const flow = (line: keyof Filings): number => trailing(known(line, currency), latest.end);
  const level = (line: keyof Filings): number =>
    known(line, currency).find(({ end }) => end === latest.end)?.val ?? Number.NaN;
  const over = (part: number, whole: number): number => (whole > 0 ? part / whole : Number.NaN);
  const [revenue, netIncome, equity, yearAgo] = [
    flow("revenue"),
    flow("netIncome"),
    level("equity"),
    addDays(latest.end, -365),
  ];
  // A foreign filer's listed share may stand for several of its own, so it gets no figure per share.
  const isDomestic = latest.form?.startsWith("10-");
  const averages = known("averageShares", "shares");
  const shares = [...known("sharesOutstanding", "shares"), ...averages].find(
    ({ end, val }) => end >= latest.end && val > 0,
  );
  const reported = known("perShare", `${currency}/shares`).find((row) => periodOf(row) === periodOf(latest));
  // As Yahoo measures it, so that one name has one meaning.
  const growth = (line: keyof Filings): number =>
    over(quarter(known(line, currency), latest.end), quarter(known(line, currency), yearAgo));
  const values = {
    revenue,
    netIncome,
    freeCashFlow: flow("operatingCash") - flow("investment"),
    eps: isDomestic && shares ? earningsPerShare(netIncome, shares.val, latest.val / (reported?.val ?? 0)) : Number.NaN,
    revenueGrowth: growth("revenue") - 1,
    earningsGrowth: growth("netIncome") * sharesThenOverNow(averages, latest.end) - 1,
    grossMargin: over(flow("grossProfit"), revenue),
    operatingMargin: over(flow("operatingIncome"), revenue),
    profitMargin: over(netIncome, revenue),
    returnOnEquity: over(netIncome, equity),
    debtToEquity: over(level("debt"), equity),
    currentRatio: over(level("currentAssets"), level("currentLiabilities")),
  };
  const found = Object.entries(values).filter(([, value]) => Number.isFinite(value));
  return { knownAt: publicAt(latest.filed), source: "SEC filings", currency, values: Object.fromEntries(found) };
}
