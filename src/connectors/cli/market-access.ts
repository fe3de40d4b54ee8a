import { clockAt } from "../../adapters/clock.ts";
import type { MarketAccess } from "../../desk/backtests/study.ts";
import { findDesk, type OpenOptions, openDesk, openPrices } from "../../open-desk.ts";

/** For a command that needs no desk, but keeps to a desk's prices and date where there is one. */
export async function marketAccess(where: OpenOptions): Promise<MarketAccess> {
  if (!findDesk(where.dir)) return { desk: null, prices: openPrices(where.prices), clock: clockAt(where.asOf) };
  const desk = await openDesk(where);
  return { desk, prices: desk.prices, clock: desk.clock };
}
