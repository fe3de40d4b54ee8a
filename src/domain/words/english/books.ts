export const books = {
  "books.brokerKeeps": "On a {broker} desk the broker is the authority: do it there, and <run>sync</run> books it.",
} as const;
