/** One value for each place along the bottom. A line breaks at one that is unknown. */
export type Values = ArrayLike<number | null>;

export type Candle = Record<"open" | "high" | "low" | "close", number>;

export interface TradeMark {
  side: "buy" | "sell";
  place: number;
  value: number;
  tip: string;
}

/** What is drawn, the first lowest. `look` is a class of the page's style. */
export type Series =
  | { kind: "line" | "wash"; look: string; values: Values }
  | { kind: "band"; look: string; low: Values; high: Values }
  | { kind: "candles"; candles: Candle[] }
  | { kind: "levels"; levels: { look: string; value: number; label: string }[] }
  | { kind: "trades"; trades: TradeMark[] };

/** A chart as data, for the dashboard and the HTML report alike. Its axes fit what it is given, so a slice is a zoom. */
export interface Chart {
  label: string;
  height: number;
  /** The places along the bottom, evenly spaced: day numbers, or names. */
  places: { days: ArrayLike<number> } | { names: string[] };
  series: Series[];
  /** On a ratio scale equal moves look equal, however far the price has come. */
  scale?: "ratio";
  /** More values for the axis to span, so that two charts can share a scale. */
  spanning?: number[];
  format?(value: number): string;
}

export const placeCount = ({ places }: Chart): number => ("days" in places ? places.days : places.names).length;
