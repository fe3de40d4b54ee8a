import type { ResultOf } from "../desk/operation.ts";
import { risk } from "../desk/risk/risk.ts";
import { aFew } from "../domain/ledger/cautions.ts";
import { formatMoney, formatShare } from "../domain/money/format.ts";
import { MARKET_FALL } from "../domain/risk/market-risk.ts";
import type { Block, Document } from "../domain/words/document.ts";
import { documentOf, labelled, paragraph, section, tableOf, toned, warningsOf } from "../domain/words/document.ts";
import { phrase } from "../domain/words/phrase.ts";
import { change, gain, money, ratio, share } from "./figures.ts";
import { defineReport, HOUSEHOLD_FLAG } from "./report.ts";

type Risk = ResultOf<typeof risk>;

const SHOWN_PAIRS = 6;
const SHOWN_OVERLAPS = 5;

const hasStop = ({ value, withoutStop, lossToStop }: Risk["holdings"][number]): boolean =>
  withoutStop !== value || lossToStop !== "0";

function summary(result: Risk): Block {
  const { currency, benchmark, lossToStops, withoutStop } = result;
  const { beta, volatility, lossIfMarketFalls } = result.measured ?? result;
  const stops = { loss: money(lossToStops, currency), share: share(result.lossToStopsShare) };
  return labelled(
    [phrase("risk.beta"), toned("strong", phrase("risk.betaIs", { beta: ratio(beta), benchmark }))],
    [phrase("risk.volatility"), phrase("risk.volatilityIs", { share: share(volatility) })],
    [
      phrase("risk.marketFalls", { benchmark, share: formatShare(MARKET_FALL) }),
      lossIfMarketFalls?.startsWith("-")
        ? phrase("risk.gains", { gain: money(lossIfMarketFalls.slice(1), currency) })
        : phrase("risk.loses", { loss: money(lossIfMarketFalls, currency) }),
    ],
    [
      phrase("risk.stopsFill"),
      result.holdings.some(hasStop) ? phrase("risk.losesToStops", stops) : phrase("risk.noStops"),
    ],
    [phrase("risk.withoutStop"), withoutStop !== "0" && money(withoutStop, currency)],
  );
}

function replays(result: Risk): Block {
  const { scenarios } = result.measured ?? result;
  return tableOf(
    scenarios,
    ["", ({ name }) => toned("strong", name)],
    [phrase("risk.period"), ({ from, to }) => phrase("risk.span", { from, to })],
    [phrase("risk.yours"), (scenario) => change(scenario.return), "numeric"],
    [result.currency, (scenario) => gain(scenario.gain), "numeric"],
    [result.benchmark, ({ benchmark }) => change(benchmark), "numeric"],
    scenarios.some(({ estimated }) => estimated.length > 0) && [
      phrase("risk.byBeta"),
      ({ estimated }) => phrase("risk.names", { names: aFew(estimated) }),
    ],
  );
}

/** Those that move most alike, and the one pair that does so least. */
function pairs({ correlations }: Risk): Block {
  const all = Object.entries(correlations)
    .flatMap(([first, row]) =>
      Object.entries(row).flatMap(([second, value]) =>
        first < second && value !== null ? { first, second, value } : [],
      ),
    )
    .sort((a, b) => b.value - a.value);
  return tableOf(
    all.length > SHOWN_PAIRS ? [...all.slice(0, SHOWN_PAIRS - 1), ...all.slice(-1)] : all,
    [phrase("risk.pair"), ({ first, second }) => `${first} · ${second}`],
    [phrase("risk.correlation"), ({ value }) => ratio(value), "numeric"],
  );
}

function exposures({ sectors, currencies, overlaps, currency }: Risk): Document {
  const figures = [
    [phrase("status.value", { currency }), ({ value }) => money(value), "numeric"],
    [phrase("status.weight"), ({ weight }) => share(weight), "numeric"],
  ] satisfies Parameters<typeof tableOf<Risk["sectors"][number]>>[1][];
  return documentOf(
    sectors.some(({ name }) => name) &&
      tableOf(sectors, [phrase("risk.sector"), ({ name }) => name ?? phrase("risk.noSector")], ...figures),
    currencies.some(({ name }) => name !== currency) &&
      tableOf(currencies, [phrase("risk.currency"), ({ name }) => name], ...figures),
    tableOf(overlaps.slice(0, SHOWN_OVERLAPS), [phrase("risk.overlap"), ({ name }) => name], ...figures, [
      phrase("risk.through"),
      ({ through }) => phrase("risk.names", { names: aFew(through) }),
    ]),
  );
}

function riskDocument(result: Risk): Document {
  const { holdings, measured, currency, equity, days, through, warnings } = result;
  if (equity !== null && holdings.length === 0 && result.currencies.every(({ name }) => name === currency))
    return documentOf(paragraph(phrase("risk.onlyCash")), warningsOf(warnings));
  return documentOf(
    paragraph(toned("muted", phrase("risk.title", { equity: money(equity, currency), days, through }))),
    measured &&
      paragraph(
        toned(
          "warn",
          phrase("risk.partly", { value: formatMoney(measured.value, currency), symbols: aFew(result.unmeasured) }),
        ),
      ),
    summary(result),
    section(phrase("risk.replays"), replays(result)),
    section(
      phrase("risk.sources"),
      tableOf(
        holdings,
        [phrase("status.holding"), ({ symbol }) => toned("strong", symbol)],
        [phrase("status.weight"), ({ weight }) => share(weight), "numeric"],
        [phrase("risk.share"), ({ riskShare }) => share(riskShare), "numeric"],
        [phrase("risk.beta"), ({ beta }) => ratio(beta), "numeric"],
        [phrase("risk.volatility"), ({ volatility }) => share(volatility), "numeric"],
        holdings.some(hasStop) && [
          phrase("risk.toStop"),
          (held) => (hasStop(held) ? money(held.lossToStop) : ""),
          "numeric",
        ],
      ),
      pairs(result),
    ),
    section(phrase("risk.exposure"), exposures(result)),
    paragraph(toned("muted", phrase("risk.noForecast"))),
    warningsOf(warnings),
  );
}

export const report = defineReport({
  operation: risk,
  about: phrase("about.risk"),
  flags: HOUSEHOLD_FLAG,
  examples: ["risk", "risk --household"],
  document: riskDocument,
});
