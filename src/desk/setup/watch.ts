import * as z from "zod";
import { badInput } from "../../domain/errors.ts";
import { symbolField } from "../../domain/fields.ts";
import { readWatchlist, WATCHLIST_FILE, withoutSymbol, withSymbol } from "../../domain/settings/watchlist.ts";
import { phrase } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";
import { operation } from "../operation.ts";

const output = z.looseObject({ watchlist: z.array(z.string()) });

export const loadWatchlist = async (desk: Desk): Promise<string[]> =>
  readWatchlist((await desk.store.read(WATCHLIST_FILE)) ?? "");

export const watchlist = operation(
  { name: "watchlist", about: "The symbols that a run screens.", access: "read", input: z.strictObject({}), output },
  async (desk) => ({ watchlist: await loadWatchlist(desk) }),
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
      const before = (await desk.store.read(WATCHLIST_FILE)) ?? "";
      if (action === "remove" && !readWatchlist(before).includes(symbol))
        throw badInput("NOT_WATCHED", phrase("watch.absent", { symbol }));
      const text = (action === "add" ? withSymbol : withoutSymbol)(before, symbol);
      const symbols = readWatchlist(text);
      await desk.store.replace(WATCHLIST_FILE, text);
      return { watchlist: symbols };
    });
  },
);
