import { hash } from "node:crypto";
import { DAY_MS, type Instant, instantOf } from "../../../domain/time.ts";
import { cached } from "../../research/cached.ts";
import { NEWS_DAYS, type Source } from "../../research/known-at.ts";
import { isListed, theirSymbol } from "../us-symbols.ts";
import { stampOf } from "./client.ts";
import { askData } from "./data-service.ts";
import type { DataAccess } from "./keys.ts";
import * as replies from "./replies.ts";

/** The free plan is refused anything newer. */
const DELAY_MS = 16 * 60_000;

/** The latest headlines on a symbol at a past moment. A story that was edited counts as known only from its edit. */
export const alpacaNews =
  (access: DataAccess) =>
  async (symbol: string, at: Instant): Promise<Source> => {
    if (!isListed(symbol) || !(await access.keys())) return {};
    const isPast = Date.parse(at) < Date.now() - DELAY_MS;
    const query = {
      symbols: theirSymbol(symbol),
      start: `${instantOf(Date.parse(at) - NEWS_DAYS * DAY_MS).slice(0, 10)}T00:00:00Z`,
      end: isPast ? stampOf(at) : undefined,
      sort: "desc",
      limit: "50",
    };
    const key = `alpaca-news-${hash("sha256", JSON.stringify([access.host, query])).slice(0, 16)}`;
    const { value } = await cached(key, isPast ? 1440 : 5, () => askData(access, "/v1beta1/news", replies.news, query));
    return {
      headlines: value.news.map(({ headline, source, url, updated_at }) => ({
        knownAt: updated_at,
        title: headline,
        publisher: source,
        url,
      })),
    };
  };
