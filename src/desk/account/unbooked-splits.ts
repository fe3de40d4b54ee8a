import type { Books } from "../../domain/ledger/books.ts";
import { dayOfEntry, effectiveEntries } from "../../domain/ledger/entries.ts";
import { underLatestNames } from "../../domain/ledger/latest-names.ts";
import type { Position } from "../../domain/ledger/lots.ts";
import type { Split } from "../../domain/market/bars.ts";
import { marketDay } from "../../domain/market/calendar.ts";
import { BOOKED_WITHIN_DAYS, isSameAction, looksLikeSpinOff } from "../../domain/market/splits.ts";
import { shellWord } from "../../domain/text.ts";
import { addDays } from "../../domain/time.ts";
import type { Text } from "../../domain/words/phrase.ts";
import { phrase } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";

function missing({ openedAt, splits }: Position, fed: Split[]): Split[] {
  const booked = splits.map(({ at }) => marketDay(at));
  // From the latest back, so that each booked split answers for only one.
  return fed
    .toReversed()
    .filter(({ day }) => day > marketDay(openedAt))
    .filter(({ day }) => !((booked.at(-1) ?? "") >= addDays(day, -BOOKED_WITHIN_DAYS) && booked.pop()));
}

export interface UnbookedSplit {
  symbol: string;
  isSpinOff: boolean;
  problem: Text;
}

/** A feed lists a spin-off as a split, so one in the books at about that time answers for it. */
async function withoutSpinOffs(desk: Desk, symbol: string, splits: Split[]): Promise<Split[]> {
  if (splits.length === 0) return splits;
  const days = underLatestNames(effectiveEntries(await desk.journal.entries())).entries.flatMap((entry) =>
    entry.type === "spin-off" && entry.symbol === symbol ? dayOfEntry(entry) : [],
  );
  return splits.filter(({ day }) => !days.some((booked) => isSameAction(day, booked)));
}

/**
 * On hand-kept books, a split that nobody recorded would pass for a crash. A broker books its own. After a spin-off the
 * shares held are still valued rightly, and only the new ones are missing.
 */
export async function unbookedSplits(desk: Desk, books: Books): Promise<UnbookedSplit[]> {
  if (desk.broker) return [];
  const owned = Object.values(books.positions).filter(
    ({ symbol, instrument }) => !instrument && !desk.settings.assets[symbol]?.watchOnly,
  );
  const found = owned.map(async (position) => {
    const { symbol } = position;
    // A holding with no prices is reported as such.
    const history = await desk.prices.history(symbol, desk.clock.now(), "latest").catch(() => null);
    return (await withoutSpinOffs(desk, symbol, missing(position, history?.splits ?? []))).map((split) => {
      const isSpinOff = looksLikeSpinOff(split);
      const about = { symbol, word: shellWord(symbol), ratio: `${split.to}:${split.from}`, day: split.day };
      return {
        symbol,
        isSpinOff,
        problem: phrase(isSpinOff ? "market.unbookedSpinOff" : "market.unbookedSplit", about),
      };
    });
  });
  return (await Promise.all(found)).flat();
}
