import { type ReactNode, useState } from "react";
import { dayNumber } from "../../../src/domain/time.ts";
import type { Reply } from "../data/api.ts";
import { formatPrice, longDay } from "../wording.ts";
import { Plot } from "./plot.tsx";

type Candle = Reply<"/candles/:symbol">["candles"][number];

export interface Level {
  name: "Entry" | "Cost" | "Stop" | "Support" | "Resistance";
  price: number;
}

interface CandleProps {
  symbol: string;
  candles: Candle[];
  levels: Level[];
  trades?: { day: string; side: "buy" | "sell"; tip: string }[];
  atFirst?: number;
}

/** Hollow candles rose and filled ones fell, so the colours are never needed. */
export function CandleChart({ symbol, candles, levels, trades = [], atFirst }: CandleProps): ReactNode {
  const [at, move] = useState<number | null>(null);
  const shown = candles.at(at ?? -1);
  if (!shown) return null;
  const figures = (["open", "high", "low", "close"] as const).map((name) => [name, formatPrice(shown[name])]);
  const drawn = levels.map(({ name, price }) => ({
    look: name.toLowerCase(),
    value: price,
    label: `${name} ${formatPrice(price)}`,
  }));
  const named = drawn.map(({ label }) => label);
  // By the candle and not at the price paid, which a later split would put off the chart.
  const marks = trades.flatMap(({ day, side, tip }) => {
    const place = candles.findLastIndex((candle) => candle.day <= day);
    const value = candles[place]?.[side === "buy" ? "low" : "high"];
    return value === undefined ? [] : { side, place, value, tip };
  });
  return (
    <>
      <p className="legend">
        <span>{longDay(shown.day)}</span>
        {figures.map(([name, figure]) => (
          <span key={name}>
            {name} <b>{figure}</b>
          </span>
        ))}
      </p>
      <Plot
        label={[`Daily candles of ${symbol}`, ...named].join(". ")}
        height={260}
        gutter={Math.max(56, ...named.map((text) => 12 + 5.9 * text.length))}
        places={{ days: candles.map(({ day }) => dayNumber(day)) }}
        series={[
          { kind: "candles", candles },
          { kind: "levels", levels: drawn },
          { kind: "trades", trades: marks },
        ]}
        atFirst={atFirst}
        format={formatPrice}
        cursor={{ at, move, reading: `${longDay(shown.day)}: ${figures.flat().join(" ")}` }}
      />
    </>
  );
}
