import type { ReactNode } from "react";
import type { Overview } from "../../data/api.ts";
import { Badge, Change } from "../../parts/marks.tsx";
import { Pair } from "../../parts/table.tsx";
import { formatMoney, formatPrice, percent } from "../../wording.ts";

type Held = Overview["positions"][number];

/** A price, with its currency on a desk that holds more than one. */
export const priceIn = (price: string | null, currency: string, desk: Overview): string =>
  price !== null && desk.positions.some((held) => held.currency !== desk.currency)
    ? `${formatPrice(price)} ${currency}`
    : formatPrice(price);

export function stopOf({ symbol, protection, stop, price, currency }: Held, desk: Overview): ReactNode {
  if (protection === "unprotected") return <Badge tone="bad">Unprotected</Badge>;
  if (!stop) return <span className="muted">{protection === "none-needed" ? "None" : "Being sold"}</span>;
  const isHit = desk.working.some(
    (order) =>
      order.symbol === symbol && order.type === "stop" && desk.unbooked.some(({ orderId }) => orderId === order.id),
  );
  const room = price === null ? null : 1 - Number(stop) / Number(price);
  const distance = room === null ? "" : room > 0 ? `${percent(room)} away` : "passed";
  const note =
    protection === "yours" ? (
      <>
        {distance} <span className="terms">yours to place</span>
      </>
    ) : (
      distance
    );
  return <Pair under={isHit ? <span className="down">was hit</span> : note}>{priceIn(stop, currency, desk)}</Pair>;
}

export function gainOf({ unrealizedGain, baseCost }: Held): ReactNode {
  const share = unrealizedGain !== null && Number(baseCost) > 0 && Number(unrealizedGain) / Number(baseCost);
  return (
    <Pair under={share !== false && <Change text={percent(share)} />}>
      <Change text={formatMoney(unrealizedGain)} />
    </Pair>
  );
}
