import type { rulebook as english } from "../english/rulebook.ts";

export const rulebook: Record<keyof typeof english, string> = {};
