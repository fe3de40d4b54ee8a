import type { imports as english } from "../english/imports.ts";

export const imports: Record<keyof typeof english, string> = {};
