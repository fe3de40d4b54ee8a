import type { books as english } from "../english/books.ts";

export const books: Record<keyof typeof english, string> = {
  "books.brokerKeeps": "{broker} 账户以券商记录为准：请在券商处操作，再用 <run>sync</run> 入账。",
};
