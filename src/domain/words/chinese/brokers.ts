import type { brokers as english } from "../english/brokers.ts";

export const brokers: Record<keyof typeof english, string> = {};
