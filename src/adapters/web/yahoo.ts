import { phrase } from "../../domain/words/phrase.ts";
import type { Service } from "./service.ts";

export const YAHOO_HOST = "https://query2.finance.yahoo.com";

export const YAHOO: Service = {
  name: "Yahoo",
  atOnce: 4,
  // A 401 only asks for a new crumb.
  refusal: (status) => status === 403 && phrase("source.yahooRefuses"),
};
