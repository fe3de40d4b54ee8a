import type { journal as english } from "../english/journal.ts";

export const journal: Record<keyof typeof english, string> = {};
