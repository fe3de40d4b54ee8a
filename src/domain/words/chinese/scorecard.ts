import type { scorecard as english } from "../english/scorecard.ts";

export const scorecard: Record<keyof typeof english, string> = {};
