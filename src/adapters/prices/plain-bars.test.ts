import fc from "fast-check";
import { expect, test } from "vitest";
import { csvOf, randomBars } from "../../../test/support/bars.ts";
import { plainBars } from "./plain-bars.ts";
import { readPriceFile } from "./price-file.ts";

// A title sends any file to the full reader.
const inFull = (text) => readPriceFile("p.csv", `Prices\n${text}`, "America/New_York").bars;

test("the quick reader gives exactly the full reader's bars, or leaves the file to it", () => {
  let read = 0;
  const property = fc.property(
    fc.nat(1e6),
    fc.nat(400),
    fc.constantFrom("", ..."09.,-e \n\r"),
    fc.nat(1),
    (seed, at, typo, cut) => {
      const bars = randomBars({ seed, count: 8 });
      const clean = csvOf({ ...bars, open: bars.open.map((open) => open / 3) }).replaceAll(
        "\n",
        seed % 2 ? "\n" : "\r\n",
      );
      const text = (clean.slice(0, at) + typo + clean.slice(at + cut)).slice(0, seed % 3 ? undefined : -1);
      const quick = plainBars(text, 1);
      if (quick) expect(quick).toEqual(inFull(text));
      read += Number(quick !== null);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 1000 });
  expect(read).toBeGreaterThan(100);
});
