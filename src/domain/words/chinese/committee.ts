import type { committee as english } from "../english/committee.ts";

export const committee: Record<keyof typeof english, string> = {};
