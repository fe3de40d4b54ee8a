import * as z from "zod";
import { badInput } from "../../domain/errors.ts";
import { currencyField, symbolField, yesOrNo } from "../../domain/fields.ts";
import { type Frontmatter, parseFrontmatter, readFrontmatter } from "../../domain/frontmatter.ts";
import { Decimal, dec, sum } from "../../domain/money/decimal.ts";
import { formatShare } from "../../domain/money/format.ts";
import type { AssetRow, StatedFact, Statement } from "../../domain/statement/statement.ts";
import { shellWord } from "../../domain/text.ts";
import { type Day, isDay } from "../../domain/time.ts";
import { hint } from "../../domain/words/hint.ts";
import type { Text } from "../../domain/words/phrase.ts";
import { phrase } from "../../domain/words/phrase.ts";

const optional = <Schema extends z.ZodType>(schema: Schema): z.ZodOptional<z.ZodType<z.output<Schema> | undefined>> =>
  z
    .preprocess(
      (value) => (/^(null|~|)$/.test(typeof value === "object" ? "set" : String(value)) ? undefined : value),
      schema.optional(),
    )
    .optional();

// It stores binary floats, so 0.1 + 0.2 may have been written out in full.
const signed = z
  .string()
  .regex(/^-?\d{1,15}(\.\d*)?(e-?\d\d?)?$/, hint(phrase("openinvest.giveNumber")))
  .transform((text) => dec(text).toDecimalPlaces(8));
const number = signed.refine((value) => !value.lessThan(0), hint(phrase("openinvest.giveZeroOrMore")));

const described = {
  symbol: symbolField,
  channel: optional(z.string()),
  price_offset_pct: optional(signed),
  sell_fee_pct: optional(number),
};

const holding = z.object({
  ...described,
  units: optional(number),
  avg_cost: optional(number),
  cost_currency: z.string().regex(/^[A-Za-z]{3,5}$/, hint(phrase("openinvest.giveCurrency"))),
  proxy_kind: optional(z.string()),
  yfinance_proxy: optional(symbolField),
  is_tracking_only: optional(yesOrNo),
});

const V1_KEYS = [
  "cash_cny",
  "aud_cash",
  "ndq_shares",
  "ndq_avg_cost_aud_per_share",
  "gold_grams",
  "gold_avg_cost_cny_per_gram",
] as const;

const portfolio = z.object({
  updated: optional(z.string()),
  schema_version: optional(z.enum(["1", "2"], hint(phrase("openinvest.versions")))),
  cash: optional(z.record(z.string(), signed)),
  holdings: optional(z.array(holding)),
});

const strategy = z.object({
  target_allocation_stock: number.refine((share) => share.lessThanOrEqualTo(1), hint(phrase("openinvest.giveShare"))),
  target_asset: optional(symbolField),
  max_single_invest_cny: optional(number),
  target_assets: optional(
    z.array(
      z.object({
        ...described,
        max_single_invest_cny: optional(number),
        target_pct: optional(
          number.refine((weight) => weight.lessThanOrEqualTo(100), hint(phrase("openinvest.giveAtMostAll"))),
        ),
        currency: optional(z.string()),
      }),
    ),
  ),
});

type Holding = z.output<typeof holding>;

const GOLD_BY_THE_GRAM = { unit: "gram", currency: "CNY" };
const asPercent = (share: Decimal): string => `${share.times(100)}%`;

function assetRow(line: number, asset: Partial<Holding> & { symbol: string }, { warnings }: Statement): AssetRow {
  const { symbol, channel, price_offset_pct: offset, sell_fee_pct: sellFee, yfinance_proxy: proxy } = asset;
  const isGold = asset.proxy_kind === "gold_cny_per_gram";
  if (offset?.lessThan(0)) warnings.push(phrase("openinvest.discount", { symbol, discount: asPercent(offset.abs()) }));
  const standIn = proxy ?? (isGold ? "GC=F" : symbol);
  const settings = {
    ...(standIn !== symbol && { proxy: standIn }),
    ...(isGold && GOLD_BY_THE_GRAM),
    ...(offset?.greaterThan(0) && { premium: asPercent(offset) }),
    ...(sellFee?.greaterThan(0) && { sellFee: asPercent(sellFee) }),
    ...(channel && { broker: channel.slice(0, 60) }),
    ...(asset.is_tracking_only && { watchOnly: "true" }),
  };
  return { line, symbol, settings };
}

/** Version 1 knew two currencies and two assets, each under a key of its own. */
function firstVersion(frontmatter: Frontmatter): { cash: [string, Decimal, number][]; holdings: [Holding, number][] } {
  const old = parseFrontmatter(
    frontmatter,
    z.object(Object.fromEntries(V1_KEYS.map((key) => [key, optional(signed)]))),
  );
  const at = (key: string): number => frontmatter.lineOf([key]);
  const cash = Object.entries({ CNY: "cash_cny", AUD: "aud_cash" });
  const ndq = {
    symbol: "NDQ.AX",
    cost_currency: "AUD",
    units: old.ndq_shares,
    avg_cost: old.ndq_avg_cost_aud_per_share,
  };
  const gold = {
    symbol: "GC=F",
    cost_currency: "CNY",
    units: old.gold_grams,
    avg_cost: old.gold_avg_cost_cny_per_gram,
  };
  const holdings: [Holding, number][] = [
    [ndq, at("ndq_shares")],
    [{ ...gold, proxy_kind: "gold_cny_per_gram", sell_fee_pct: dec("0.0038") }, at("gold_grams")],
  ];
  return {
    cash: cash.flatMap(([currency, key]): [string, Decimal, number][] =>
      old[key] ? [[currency, old[key], at(key)]] : [],
    ),
    holdings: holdings.filter(([{ units }]) => units?.greaterThan(0)),
  };
}

function readPortfolio(frontmatter: Frontmatter, today: Day, statement: Statement): void {
  const { updated = "", cash = {}, holdings = [] } = parseFrontmatter(frontmatter, portfolio);
  const day = isDay(updated.slice(0, 10)) && updated.slice(0, 10) < today ? updated.slice(0, 10) : today;
  const skip = (line: number, reason: Text): number => statement.skipped.push({ line, reason });
  const add = (line: number, identity: string, fact: StatedFact): number =>
    statement.rows.push({ line, day, identity, unique: "conflict", facts: [fact] });
  // A file may have both kinds of key, whatever version it claims. The newer kind wins.
  const old = firstVersion(frontmatter);
  const balances = Object.entries(cash).map(
    ([unit, amount]) => [unit, amount, frontmatter.lineOf(["cash", unit])] as const,
  );
  for (const [unit, amount, line] of [...balances, ...old.cash.filter(([currency]) => !(currency in cash))]) {
    const currency = currencyField.safeParse(unit).data;
    if (!currency) skip(line, phrase("row.noSuchCurrency", { cell: unit }));
    else if (amount.isZero()) skip(line, phrase("openinvest.zeroBalance", { currency }));
    else
      add(line, `cash ${currency}`, {
        type: amount.isNegative() ? "withdrawal" : "deposit",
        amount: amount.abs().toString(),
        currency,
        rate: null,
        note: "Opening cash",
      });
  }
  const held = holdings.map((item, index) => [item, frontmatter.lineOf(["holdings", index])] as const);
  for (const [item, line] of [
    ...held,
    ...old.holdings.filter(([{ symbol }]) => !holdings.some((other) => other.symbol === symbol)),
  ]) {
    const { symbol, units, avg_cost: cost } = item;
    const currency = currencyField.safeParse(item.cost_currency).data;
    const asset = assetRow(line, item, statement);
    if (Object.keys(asset.settings).length > 0) statement.assets.push(asset);
    if (!units?.greaterThan(0)) {
      if (!statement.assets.includes(asset)) skip(line, phrase("openinvest.noneHeld", { symbol }));
    } else if (!currency) skip(line, phrase("row.noSuchCurrency", { cell: item.cost_currency }));
    else if (!cost?.greaterThan(0))
      skip(line, phrase("openinvest.noCost", { quantity: units.toString(), symbol, word: shellWord(symbol), day }));
    else
      add(line, `holding ${symbol}`, {
        type: "opening",
        symbol,
        quantity: units.toString(),
        price: cost.toString(),
        currency,
        rate: null,
      });
  }
  if (statement.rows.some(({ facts }) => facts[0]?.type === "opening"))
    statement.warnings.push(phrase("openinvest.oneLot", { day }));
}

function readStrategy(frontmatter: Frontmatter, statement: Statement): void {
  const {
    target_allocation_stock: allocation,
    target_assets,
    target_asset,
    max_single_invest_cny,
  } = parseFrontmatter(frontmatter, strategy);
  const assets = target_assets ?? (target_asset ? [{ symbol: target_asset, max_single_invest_cny }] : []);
  if (assets.length === 0) throw badInput("BAD_FILE", phrase("openinvest.noTargets", { file: frontmatter.file }));
  const twice = assets.find(({ symbol }, index) => assets.findIndex((other) => other.symbol === symbol) < index);
  if (twice) throw badInput("BAD_FILE", phrase("openinvest.twice", { file: frontmatter.file, symbol: twice.symbol }));
  const stated = assets.map((asset) => ("target_pct" in asset ? asset.target_pct : undefined));
  const inPercent = stated.some((weight) => weight?.greaterThan(1));
  const weights = stated.map((weight) => (inPercent ? weight?.dividedBy(100) : weight));
  const unweighted = assets.filter((_, index) => !weights[index]).map(({ symbol }) => symbol);
  const left = Decimal.max(0, allocation.minus(sum(weights.map((weight) => weight ?? 0))));
  const equal = left.dividedBy(unweighted.length || 1).toDecimalPlaces(4, Decimal.ROUND_DOWN);
  if (unweighted.length > 0) {
    statement.warnings.push(
      phrase("openinvest.equalWeights", {
        symbols: unweighted,
        share: formatShare(left, 2),
        each: formatShare(equal, 2),
      }),
    );
  }
  for (const [index, asset] of assets.entries()) {
    const isGold = asset.symbol === "GC=F" && !("currency" in asset && asset.currency && asset.currency !== "CNY");
    const line = frontmatter.lineOf(target_assets ? ["target_assets", index] : ["target_asset"]);
    const maxOrder = asset.max_single_invest_cny;
    if (maxOrder?.isZero())
      statement.skipped.push({
        line,
        reason: phrase("openinvest.zeroOrder", { symbol: asset.symbol }),
      });
    else {
      const row = assetRow(line, { ...asset, ...(isGold && { proxy_kind: "gold_cny_per_gram" }) }, statement);
      statement.assets.push({
        ...row,
        target: {
          weight: (weights[index] ?? equal).toString(),
          maxOrder: maxOrder?.toString() ?? null,
          currency: "CNY",
        },
      });
    }
  }
}

/** openInvest's portfolio.md, of either version, or its strategy.md. The file itself is never written. */
export function readOpenInvest(file: string, text: string, today: Day): Statement {
  const frontmatter = readFrontmatter(file, text);
  const has = (...keys: string[]): boolean => keys.some((key) => frontmatter.document.has(key));
  const isStrategy = has("target_allocation_stock", "target_assets", "target_asset");
  if (!isStrategy && !has("cash", "holdings", ...V1_KEYS))
    throw badInput("UNKNOWN_FORMAT", phrase("openinvest.unknown", { file }));
  const statement: Statement = {
    format: `openinvest-${isStrategy ? "strategy" : "portfolio"}`,
    rows: [],
    assets: [],
    skipped: [],
    warnings: [],
  };
  if (isStrategy) readStrategy(frontmatter, statement);
  else readPortfolio(frontmatter, today, statement);
  return statement;
}
