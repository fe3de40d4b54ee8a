import type { Books } from "../../domain/ledger/books.ts";
import type { Position } from "../../domain/ledger/lots.ts";
import type { Split } from "../../domain/market/bars.ts";
import { marketDay } from "../../domain/market/calendar.ts";
import { addDays } from "../../domain/time.ts";
import type { Text } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";

/** A broker may book a split on its pay date, before the shares trade split. */
const BOOKED_EARLY_DAYS = 7;

function missing({ openedAt, splits }: Position, fed: Split[]): Split[] {
  const booked = splits.map(({ at }) => marketDay(at));
  // From the latest back, so that each booked split answers for only one.
  return fed
    .toReversed()
    .filter(({ day }) => day > marketDay(openedAt))
    .filter(({ day }) => !((booked.at(-1) ?? "") >= addDays(day, -BOOKED_EARLY_DAYS) && booked.pop()));
}

export interface UnbookedSplit {
  symbol: string;
  problem: Text;
}

/** On hand-kept books, a split that nobody recorded would pass for a crash. A broker books its own. */
export async function unbookedSplits(desk: Desk, books: Books): Promise<UnbookedSplit[]> {
  if (desk.broker) return [];
  const owned = Object.values(books.positions).filter(({ symbol }) => !desk.settings.assets[symbol]?.watchOnly);
  const found = owned.map(async (position) => {
    const { symbol } = position;
    // A holding with no prices is reported as such.
    const history = await desk.prices.history(symbol, desk.clock.now()).catch(() => null);
    return missing(position, history?.splits ?? []).map(({ day, to, from }) => ({
      symbol,
      problem: `${symbol} split ${to}:${from} on ${day}, and the books do not show it, so its value is wrong. Use "countersign record split ${symbol} ${to}:${from} --date ${day}", or 1:1 if your quantity already allows for it.`,
    }));
  });
  return (await Promise.all(found)).flat();
}
