import type { market as english } from "../english/market.ts";

export const market: Record<keyof typeof english, string> = {};
