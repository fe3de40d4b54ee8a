import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { dataPath, noData } from "../../../test/support/shared-data.ts";
import { balances, booksOf, commit, manualDesk, preview, rowsCounted } from "../../../test/support/statements.ts";
import { recordOpening } from "../../desk/books/holdings.ts";
import { dec } from "../../domain/money/decimal.ts";

/**
 * Each file's rows under a header, its change of cash, and its change of shares. They were summed from the files'
 * own columns by a program that shares no code with the importer.
 */
const SAMPLES = {
  // Its last sale stands under Debit. It counts as a credit here.
  "commsec-1.csv": [8, "AUD -11391.095", "DEM.AX 57142, DRO.AX 8715"],
  "fidelity-all-accounts-2025.csv": [
    22,
    "USD -5407.45",
    "412003AD7 55000, 44244CCF2 -25000, BND 9.598, VTEB 73.459, VVV -341, WM 18",
  ],
  "ghostfolio-export.json": [5, "USD -501557.8", "MSFT 5, 7E91B7D4-1430-4212-WYZE 1"],
  "ghostfolio-sample.csv": [5, "USD -501557.8", "MSFT 5, PENTHOUSE-APARTMENT-7I63 1"],
  // Its exchange has "-4,59" among decimal points, and is listed.
  "ibkr-activity-abridged.csv": [12, "CHF 1000, USD 6.77", "AAPL 7"],
  "ibkr-activity-trades-section.csv": [22, "SEK 45401.45, USD 2855.2299242", "HMB.ST -257, UNIT -200"],
  "ibkr-flex-dividends.csv": [11, "CHF 32.08, JPY 455, USD 334.61", ""],
  "ibkr-flex-trades.csv": [11, "CHF -1983.9, USD -31583.529", "CH0111762537 7, US9220427424 323"],
  "ibkr-transaction-history.csv": [19, "GBP 3027.3997362408735", "CNX1 2"],
  "robinhood-excel-resaved.csv": [
    774,
    "USD 359.01",
    "COIN231201C00130000 -1, COIN231201C00131000 1, TSLA231201P00237500 1, TSLA231201P00240000 -1",
  ],
  "robinhood-handmade-split.csv": [9, "USD 403.1", "AAPL 6, AAPL240315C00200000 1"],
  // APE is spun off from shares that the file never bought, and waits for the owner.
  "schwab-1.csv": [
    120,
    "USD 400074.19",
    `00165C203 -344, 09070K200 -1000, 171439102 -50, AMC 38, ARCC 18.4207, AVGO 10, DGLRX -872.454,
    FIHBX -507.208, FMGIX 10.006, GBDC 10.32, LCID 50, NEWH 1000, NFRIX 34.681, NMFC 33.7106, SNAXX -496428.62,
    SNSXX 4136.58, SPY 7.0976, SWVXX 46.23, TCPC 36.3353, TSLX 13.5303, VEA 0.0086, VNQ 4.4877, VWO 0.0025`,
  ],
  "schwab-2-title-row.csv": [
    39,
    "USD -2298.85",
    "TSLA -9, VOO 23.2113, MSFT -10, MAR181228C00112000 -1, MAR181228C00116000 1",
  ],
  // Its last four rows come from a file with other columns, and are listed.
  "trading212-1.csv": [13, "EUR 45.44", "ASTR -0.61254, ASTS 0.29764, CSCO 0.029053, VICI 0.041014"],
  "vanguard-us-1.csv": [
    24,
    "USD -18880.16",
    "U-S-TREASURY-BILL-C-E45A -5000, VOO 0.321, VT 10, VTI 12.432, VWO -3.877",
  ],
  "vanguard-us-2.csv": [
    150,
    "USD -99085.86",
    `AAPL 42, AMZN 20, COST 4, GOOGL 12, META 6, MSFT -18, NFLX 4, NVDA 4, TSLA 8, VBTLX 960, VDADX 130, VEMAX 213,
    VFIAX 9.11, VGSLX 6.25, VHYAX 9.7, VIGAX 85, VIMAX 40, VSMAX 137, VTIAX 225, VTSAX 155`,
  ],
  "wealthfolio-sample.csv": [14, "CAD -1709.99, USD 1142.55", "AAPL 5, GOOGL 2, MSFT 5, TD.TO 20"],
  "wealthfolio-semicolon.csv": [11, "CAD -859.99, USD -3186.3", "AAPL 3, MSFT 5, TD.TO 10, VOO 3"],
};

const figures = (text) => Object.fromEntries(text.split(/,\s+/).flatMap((pair) => (pair ? [pair.split(" ")] : [])));
const read = (...path) => new TextDecoder().decode(readFileSync(dataPath(...path)));

describe.skipIf(noData)("real files", () => {
  test("every sample has its figures here", () => {
    expect(readdirSync(dataPath("statements")).sort()).toEqual(Object.keys(SAMPLES));
  });

  test.each(Object.entries(SAMPLES))("%s", async (file, [rows, cash, shares]) => {
    const [desk, text] = [await manualDesk(), read("statements", file)];
    const shown = await preview(desk, text);
    expect([rowsCounted(shown), shown.cashChange]).toEqual([rows, figures(cash)]);

    const opened = shown.missing.filter(({ kind, atLeast }) => kind === "shares" && atLeast);
    for (const { subject: symbol, atLeast: quantity, words } of opened) {
      const [date, kind, multiplier] = ["date", "kind", "multiplier"].map(
        (flag) => new RegExp(`--${flag} (\\S+)`).exec(words)?.[1],
      );
      await recordOpening(desk, {
        symbol,
        quantity,
        price: "1",
        date,
        kind,
        multiplier,
        short: words.includes("--short"),
      });
    }
    const { added, missing } = await commit(desk, text, { asIs: true });
    expect(missing.filter(({ kind }) => kind === "shares")).toEqual([]);
    const changes = Object.values((await booksOf(desk)).positions).map(({ symbol, quantity }) => [symbol, quantity]);
    const net = Object.fromEntries(changes);
    for (const { subject, atLeast, words } of opened)
      net[subject] = dec(atLeast)
        .times(words.includes("--short") ? 1 : -1)
        .plus(net[subject] ?? 0)
        .toString();
    expect(net).toEqual(figures(shares));
    expect(await preview(desk, text)).toMatchObject({ added: 0, duplicates: added });
    const others = (await desk.journal.entries()).filter(({ type, kind }) => type === "income" && kind === "other");
    expect(others.filter(({ amount }) => Math.abs(amount) > 50)).toEqual([]);
  });

  test.each([
    ["portfolio.v1.md", {}],
    ["portfolio.v2.md", { "510300.SS": "1200 for 4648.8" }],
  ])("openInvest's %s, then its strategy", async (file, more) => {
    const desk = await manualDesk({ currency: "CNY", day: "2026-07-01" });
    await commit(desk, read("openinvest", file));
    const held = { CNY: "42000.5", AUD: "750", "NDQ.AX": "80 for 3772", "GC=F": "15.25 for 13914.1" };
    expect(await balances(desk)).toEqual({ ...held, ...more });
    const { settings } = await commit(desk, read("openinvest", "strategy.md"));
    expect(settings).toContain("rules.md: GC=F is a target of 32.5%, at most 3000 CNY an order");
  });
});
