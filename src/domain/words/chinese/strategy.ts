import type { strategy as english } from "../english/strategy.ts";

export const strategy: Record<keyof typeof english, string> = {};
