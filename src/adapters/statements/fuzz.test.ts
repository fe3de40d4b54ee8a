import fc from "fast-check";
import { expect, test } from "vitest";
import { BROKER_FILES } from "../../../test/support/broker-files.ts";
import { booksOf, commit, manualDesk, preview, rowsCounted } from "../../../test/support/statements.ts";
import { verifyJournal } from "../../desk/journal/log.ts";
import { DeskError } from "../../domain/errors.ts";
import { readTable } from "../tables/table.ts";

const RUNS = { seed: 5, numRuns: Number(process.env.COUNTERSIGN_TEST_FUZZ ?? 15) };

const OPEN_INVEST = [
  `---\ncash: { CNY: 10.5 }\nholdings:\n- { symbol: GC=F, units: 2, avg_cost: 600, cost_currency: CNY, sell_fee_pct: 0.004, channel: Bank }\nndq_shares: 3\nndq_avg_cost_aud_per_share: 40\nupdated: '2025-03-04'\n---`,
  `---\ntarget_allocation_stock: 0.7\ntarget_assets:\n- { symbol: ACME, target_pct: 0.2, price_offset_pct: 0.01, channel: Bank }\n- { symbol: GC=F }\n---`,
];

const PIECES = [
  ...`" , ; - -- . ( ) { [ $ % 0 -0 0.00 1 -1 -100 1,5 1e99 1e-30 0.000000000001 999999999999999 NaN null`.split(" "),
  ...["", " ", "\n", "１", "__proto__", "constructor", "toString", "base", "GBX", "USD", "ACME", "000000101", "Total"],
  ...["Sell", "Buy", "split", "Header", "1:0", "0001-01-01", "1969-12-31", "2024-06-10", "13/13/2024", "#sweep"],
];

/** A good file after a few slips: a cell or a word replaced, or a line dropped or doubled. */
function slipsOf(text) {
  const slip = fc.tuple(fc.noBias(fc.nat(9999)), fc.noBias(fc.nat(9)), fc.noBias(fc.constantFrom(...PIECES)));
  return fc.array(slip, { minLength: 1, maxLength: 4 }).map((slips) =>
    slips.reduce((before, [at, how, piece]) => {
      const parts = before.split(how < 2 ? /(\n)/ : /("?(?:[,;\n]|: )"?)/);
      const index = 2 * (at % Math.ceil(parts.length / 2));
      return parts.with(index, how === 0 ? "" : how === 1 ? `${parts[index]}\n${parts[index]}` : piece).join("");
    }, text),
  );
}

test.each([...BROKER_FILES, ...OPEN_INVEST.map((text, at) => [`openInvest ${at + 1}`, text])])(
  "%s, damaged, is refused clearly or booked soundly",
  async (_, good) => {
    const property = fc.asyncProperty(slipsOf(good), async (text) => {
      const desk = await manualDesk();
      const shown = await preview(desk, text).catch((error) => {
        if (!(error instanceof DeskError) || error.kind === "failed") throw error;
        if (!/undefined/.test(text)) expect(error.message).not.toMatch(/\[object |undefined/);
      });
      if (!shown) return;
      expect(JSON.stringify(shown)).not.toMatch(/\[object |undefined|Infinity|native code/);
      if (!/^\s*[-{]/.test(text)) {
        // Titles and headers are not counted, and no row with a date in it is either.
        const { rows } = readTable("", text);
        const header = rows.findIndex(({ cells }) => /date|time|header/i.test(cells.join()));
        const dated = rows.slice(header + 1).filter(({ cells }) => cells.some((cell) => /^ ?[\d/-]*2024/.test(cell)));
        if (shown.format !== "vanguard") expect(rowsCounted(shown)).toBeGreaterThanOrEqual(dated.length - 1);
        expect(rowsCounted(shown)).toBeLessThanOrEqual(rows.length);
      }
      const { added, cashChange } = await commit(desk, text, { asIs: true });
      const { cash, positions } = await booksOf(desk);
      for (const currency of Object.keys({ ...cash, ...cashChange }))
        expect(cash[currency] ?? "0").toBe(cashChange[currency] ?? "0");
      for (const { symbol, quantity, cost } of Object.values(positions))
        expect(`${symbol} ${quantity} ${cost}`).toMatch(/^\S+ ([\d.]*[1-9][\d.]* [\d.]+|-[\d.]*[1-9][\d.]* -?[\d.]+)$/);
      expect(added).toBe(shown.added);
      // A row that waits for shares may be booked once the rest has brought some.
      if (shown.missing.every(({ kind }) => kind === "cash")) expect((await preview(desk, text)).added).toBe(0);
      await verifyJournal(desk, {});
    });
    await fc.assert(property, RUNS);
  },
);
