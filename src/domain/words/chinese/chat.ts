import type { chat as english } from "../english/chat.ts";

export const chat: Record<keyof typeof english, string> = {};
