import * as z from "zod";
import { failed } from "../../../domain/errors.ts";
import { type PriceHistory, sliceBars, valueAt } from "../../../domain/market/bars.ts";
import { addDays, DAY_MS, type Day, dayNumber, dayOf } from "../../../domain/time.ts";
import { phrase, sentences } from "../../../domain/words/phrase.ts";
import { ask, readReply, type Service } from "../../web/service.ts";
import { inOrder, type PriceSource, type Row, type Series } from "./source.ts";
import { readActions } from "./tencent-actions.ts";

const TENCENT: Service = { name: "Tencent", atOnce: 2, isThrottling: (body) => body.trim() === "" };

const PAGE_BARS = 500;
/** About twenty years. */
const MOST_PAGES = 10;

const figure = z.coerce.number();
const text = z.string().catch("");
const remarks = z.object({ FHcontent: text, hgcgContent: text, ggContent: text });

/** Date, open, close, high, low, volume, and then perhaps the day's remarks. */
const line = z.tuple([z.iso.date(), figure, figure, figure, figure, figure], z.unknown());
type Line = z.output<typeof line>;

// Raw prices come under `day`. The adjusted ones subtract dividends, and can be negative.
const listing = z.object({ day: z.array(line), qt: z.record(z.string(), z.unknown()).catch({}) });
const reply = z.object({ data: z.record(z.string(), z.unknown()).catch({}), code: z.coerce.number() });

function codeOf(symbol: string): string | null {
  if (symbol === "^HSI") return "hkHSI";
  const [, digits = "", suffix] = /^(\d{6}(?=\.S)|\d{1,5}(?=\.H))\.(SS|SZ|HK)$/.exec(symbol) ?? [];
  return suffix ? ({ SS: `sh${digits}`, SZ: `sz${digits}` }[suffix] ?? `hk${digits.padStart(5, "0")}`) : null;
}

/** B shares, and Hong Kong's counters in yuan and dollars, are told by their numbers. */
function unitOf(code: string): string {
  if (/^(?:sh900|hk09(?:[0-57]|8[0-4]))/.test(code)) return "USD";
  return /^(?:sz20|hk[^8])/.test(code) ? "HKD" : "CNY";
}

/** The mainland counts volume in lots of 100, but for the STAR Market. */
const lotOf = (code: string): number => (/^(?:hk|sh68[89])/.test(code) ? 1 : 100);

/** The last `count` bars up to `end`. Null for an unknown code. */
async function page(
  code: string,
  start: Day | "",
  end: Day | "",
  count: number,
): Promise<z.output<typeof listing> | null> {
  // An escaped comma is refused.
  const address = `https://web.ifzq.gtimg.cn/appstock/app/fqkline/get?param=${code},day,${start},${end},${count},`;
  return readReply(TENCENT, await ask(TENCENT, address), (body) => {
    const found = reply.parse(JSON.parse(body)).data[code];
    return found ? listing.parse(found) : null;
  });
}

function seriesOf(symbol: string, code: string, lines: Line[], name: unknown): Series {
  const days = [...new Map(lines.map((cells) => [cells[0], cells])).values()].sort((a, b) => a[0].localeCompare(b[0]));
  const actions = days.flatMap(([day, , , , , , remarked]) =>
    [remarked].flat().flatMap((given) => {
      const { data } = remarks.safeParse(given);
      return data ? { day, ...readActions(day, data) } : [];
    }),
  );
  const lot = lotOf(code);
  return {
    name: typeof name === "string" ? name : null,
    unit: unitOf(code),
    timeZone: code.startsWith("hk") ? "Asia/Hong_Kong" : "Asia/Shanghai",
    rows: inOrder(
      days.map(([day, open, close, high, low, volume]): Row => [dayNumber(day), open, high, low, close, volume * lot]),
    ),
    splits: actions.flatMap(({ splits }) => splits),
    dividends: actions.flatMap(({ dividends }) => dividends),
    notes: actions
      .filter(({ isWhole }) => !isWhole)
      .map(({ day }) => ({ day, text: phrase("source.actionUnread", { source: TENCENT.name, symbol, day }) })),
  };
}

/** No mainland board lets a price fall this far in a day, once its first week is over. */
const BEYOND_THE_LIMIT = 0.68;
const FIRST_WEEK_BARS = 5;
const RECENT_BARS = 60;

/** Funds split with no remark, and in raw prices that would pass for a crash and fill a stop. */
function vet(history: PriceHistory): PriceHistory {
  const { symbol, bars, notes = [] } = history;
  const fall = bars.close.findLastIndex(
    (close, at) => at > FIRST_WEEK_BARS && close < BEYOND_THE_LIMIT * valueAt(bars.close, at - 1),
  );
  if (fall < 0 || !/\.S[SZ]$/.test(symbol)) return history;
  const day = dayOf(valueAt(bars.days, fall));
  const fell = phrase("source.unexplainedFall", { symbol, day });
  if (bars.days.length - fall <= RECENT_BARS)
    throw failed("NO_PRICE", sentences(fell, phrase("source.recordPrice", { symbol })));
  return {
    ...history,
    bars: sliceBars(bars, fall, bars.days.length),
    notes: [...notes, { day, text: sentences(fell, phrase("source.startsThen")) }],
  };
}

/** Shanghai, Shenzhen and Hong Kong, with no key, and from inside mainland China too. */
export const tencent: PriceSource = {
  service: TENCENT,
  basis: "as-traded",
  isLive: true,
  sample: "600519.SS",
  covers: (symbol) => codeOf(symbol) !== null,
  vet,
  async download(symbol, since) {
    const code = codeOf(symbol) ?? "";
    const count = since ? Math.min(PAGE_BARS, Math.ceil(Date.now() / DAY_MS) - dayNumber(since) + 2) : PAGE_BARS;
    const latest = await page(code, since ?? "", "", count);
    if (!latest) return null;
    const lines = [...latest.day];
    // A page is the last bars of its range, so a history is read backwards.
    for (let pages = 1; pages < MOST_PAGES && lines.length >= pages * PAGE_BARS; pages++) {
      const oldest = lines[0]?.[0] ?? "";
      if (since && oldest <= since) break;
      const earlier = await page(code, since ?? "", addDays(oldest, -1), PAGE_BARS);
      if (!earlier) throw failed("BAD_REPLY", phrase("source.unreadable", { source: TENCENT.name }));
      lines.unshift(...earlier.day.filter(([day]) => day < oldest));
    }
    return seriesOf(symbol, code, lines, Object(latest.qt[code])[1]);
  },
};
