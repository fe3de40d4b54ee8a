import * as z from "zod";
import { badInput } from "../../domain/errors.ts";
import { symbolField } from "../../domain/fields.ts";
import { WATCHLIST_FILE } from "../../domain/watchlist/file.ts";
import { phrase, type Text } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";
import { operation } from "../operation.ts";

const output = z.looseObject({ watchlist: z.array(z.string()), unclear: z.array(z.string()) });

const reader = (): Promise<typeof import("../../domain/watchlist/watchlist.ts")> =>
  import("../../domain/watchlist/watchlist.ts");

export async function loadWatchlist({ store }: Desk): Promise<{ watchlist: string[]; unclear: Text[] }> {
  const { symbols, unclear } = (await reader()).readWatchlist((await store.read(WATCHLIST_FILE)) ?? "");
  return { watchlist: symbols, unclear };
}

export const watchlist = operation(
  { name: "watchlist", about: "The symbols that a run screens.", access: "read", input: z.strictObject({}), output },
  loadWatchlist,
);

export const watch = operation(
  {
    name: "watch",
    about: "Adds a symbol to the watchlist, or removes one.",
    access: "act",
    input: z.strictObject({ action: z.enum(["add", "remove"]), symbol: symbolField }),
    output,
  },
  async (desk, { action, symbol }) => {
    if (action === "add") await desk.prices.quote(symbol, desk.clock.now());
    return desk.store.lock("watchlist", async () => {
      const { readWatchlist, withoutSymbol, withSymbol } = await reader();
      const before = (await desk.store.read(WATCHLIST_FILE)) ?? "";
      if (action === "remove" && !readWatchlist(before).symbols.includes(symbol))
        throw badInput("NOT_WATCHED", phrase("watch.absent", { symbol }));
      const text = (action === "add" ? withSymbol : withoutSymbol)(before, symbol);
      await desk.store.replace(WATCHLIST_FILE, text);
      return loadWatchlist(desk);
    });
  },
);
