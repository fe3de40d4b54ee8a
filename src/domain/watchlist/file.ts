/** Apart from its reader, so that only a command which reads the file loads a Markdown parser. */
export const WATCHLIST_FILE = "watchlist.md";
