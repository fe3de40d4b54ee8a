import { DeskError } from "../../domain/errors.ts";
import { groupsOf } from "../../domain/groups.ts";
import { inBase } from "../../domain/ledger/marks.ts";
import type { PriceHistory } from "../../domain/market/bars.ts";
import type { Currency } from "../../domain/money/currency.ts";
import { Decimal, dec, sum } from "../../domain/money/decimal.ts";
import { type Maybe, minus, times, total } from "../../domain/money/unknown.ts";
import type { Owned } from "../../domain/risk/exposure.ts";
import { type Market, type Measured, marketOf, measure, SESSIONS_IN_YEAR } from "../../domain/risk/market-risk.ts";
import { type Track, trackOf } from "../../domain/risk/track.ts";
import { stopsOf } from "../account/protection.ts";
import type { AccountView } from "../account/read-account.ts";
import type { Desk } from "../desk.ts";
import { rateSeries } from "../market/asset-prices.ts";

/** A holding or a balance of cash, with the desk whose prices and research describe it. Money is in the base currency. */
export interface AtRisk extends Owned {
  desk: Desk;
  /** False for a bond, an option or a fund with no ticker, whose name may be some share's. */
  isListed: boolean;
  lossToStop: Maybe;
  /** The worth of the shares that no stop stands under. */
  withoutStop: Maybe;
}

/** How far some shares would fall from today's price to a stop. */
export const fallTo = (price: Maybe, stop: string, quantity: Decimal | string): Maybe =>
  times(price && Decimal.max(0, dec(price).minus(stop)), quantity);

export function atRiskIn(desk: Desk, view: AccountView): AtRisk[] {
  const { marks } = view.observed;
  const held = view.valuation.positions
    .filter(({ watchOnly }) => !watchOnly)
    .map(({ symbol, currency, price, baseValue, instrument }): AtRisk => {
      const stops = stopsOf(view, symbol);
      const covered = stops.length > 0 ? times(price, sum(stops.map(({ quantity }) => quantity))) : "0";
      return {
        desk,
        symbol,
        currency,
        value: Number(baseValue ?? Number.NaN),
        isListed: !instrument,
        lossToStop: inBase(marks, total(stops.map(({ stop, quantity }) => fallTo(price, stop, quantity))), currency),
        withoutStop: minus(baseValue, inBase(marks, covered, currency)),
      };
    });
  const cash = Object.entries(view.state.books.cash).map(
    ([currency, amount]): AtRisk => ({
      desk,
      symbol: null,
      currency,
      value: Number(inBase(marks, amount, currency) ?? Number.NaN),
      isListed: true,
      lossToStop: "0",
      withoutStop: "0",
    }),
  );
  return [...held, ...cash.filter(({ value }) => value !== 0)];
}

/** What several desks hold of one thing, as one. A name of the owner's choosing may mean something else on each. */
export const pooled = (all: readonly AtRisk[]): AtRisk[] =>
  groupsOf(all, ({ desk, symbol, currency, isListed }) =>
    [symbol, currency, isListed, desk.settings.assets[symbol ?? ""]?.proxy].join(" "),
  ).flatMap(([, parts]) =>
    parts.slice(0, 1).map((first) => ({
      ...first,
      value: parts.reduce((whole, { value }) => whole + value, 0),
      lossToStop: total(parts.map(({ lossToStop }) => lossToStop)),
      withoutStop: total(parts.map(({ withoutStop }) => withoutStop)),
    })),
  );

export interface Measuring {
  market: Market;
  /** Cash in the base currency never moves, and is in neither. */
  measured: Map<AtRisk, Measured>;
  unmeasured: AtRisk[];
}

const UNKNOWN: Track = () => Number.NaN;

/** Reads the past of each, in the base currency of `desk` and on the last year of its benchmark's sessions. */
export async function measureAll(desk: Desk, all: readonly AtRisk[]): Promise<Measuring> {
  const { currency: base, benchmark } = desk.settings;
  const at = desk.clock.now();
  const rates = new Map<Currency, Promise<Track | null>>();
  const rateOf = async ({ prices }: Desk, currency: Currency): Promise<Track> => {
    if (!rates.has(currency)) rates.set(currency, rateSeries(prices, currency, base, at));
    return (await rates.get(currency)) ?? UNKNOWN;
  };
  async function pastOf(of: Desk, symbol: string): Promise<{ history?: PriceHistory; track: Track }> {
    try {
      const history = await of.prices.history(symbol, at);
      return { history, track: trackOf(history, await rateOf(of, history.currency)) };
    } catch (error) {
      if (error instanceof DeskError) return { track: UNKNOWN };
      throw error;
    }
  }
  const moving = all.filter(({ symbol, currency }) => symbol || currency !== base);
  const [index, ...pasts] = await Promise.all([
    pastOf(desk, benchmark),
    ...moving.map(async ({ desk: of, symbol, currency, isListed }): ReturnType<typeof pastOf> => {
      if (!symbol) return { track: await rateOf(of, currency) };
      return isListed ? pastOf(of, symbol) : { track: UNKNOWN };
    }),
  ]);
  // With no benchmark there is no beta, but a holding's sessions still serve for the rest.
  const [longest] = pasts.flatMap(({ history }) => history?.bars.days ?? []).sort((a, b) => b.length - a.length);
  const days = index.history?.bars.days ?? longest ?? new Int32Array();
  const market = marketOf(days.subarray(-SESSIONS_IN_YEAR - 1), index.track);
  const measured = new Map<AtRisk, Measured>();
  for (const [place, item] of moving.entries()) {
    const part = measure(item.symbol ?? item.currency, item.value, pasts[place]?.track ?? UNKNOWN, market);
    if (part && !Number.isNaN(item.value)) measured.set(item, part);
  }
  return { market, measured, unmeasured: moving.filter((item) => !measured.has(item)) };
}
