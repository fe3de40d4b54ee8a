import * as z from "zod";
import { type Day, dayNumber } from "../../../domain/time.ts";
import { ask, readReply, type Service } from "../../web/service.ts";
import { inOrder, type PriceSource, type Row } from "./source.ts";

const FRANKFURTER: Service = { name: "Frankfurter", atOnce: 2 };
const HOST = "https://api.frankfurter.dev";
const FIRST_FIXING: Day = "1999-01-04";

/** `EURUSD=X`, or `CNY=X` for the dollar's rate. */
const PAIR = /^([A-Z]{3})?([A-Z]{3})=X$/;

/** The currencies that the European Central Bank fixes each day. */
const FIXED = new Set(
  "AUD BRL CAD CHF CNY CZK DKK EUR GBP HKD HUF IDR ILS INR ISK JPY KRW MXN MYR NOK NZD PHP PLN RON SEK SGD THB TRY USD ZAR".split(
    " ",
  ),
);

const fixings = z.object({ rates: z.record(z.iso.date(), z.record(z.string(), z.number())) });
const blended = z.array(z.object({ date: z.iso.date(), quote: z.string(), rate: z.number() }));

/** Daily reference rates: the ECB's own from version 1, and from version 2 a blend of central banks' for the rest. */
export const frankfurter: PriceSource = {
  service: FRANKFURTER,
  basis: "as-traded",
  isLive: false,
  sample: "EURUSD=X",
  covers: (symbol) => PAIR.test(symbol),
  async download(symbol, since) {
    const [, base = "USD", unit = ""] = PAIR.exec(symbol) ?? [];
    const from = since ?? FIRST_FIXING;
    const isFixed = FIXED.has(base) && FIXED.has(unit);
    const path = isFixed
      ? `/v1/${from}..?base=${base}&symbols=${unit}`
      : `/v2/rates?from=${from}&base=${base}&quotes=${unit}`;
    const answer = await ask(FRANKFURTER, HOST + path);
    if (answer.status === 404 || answer.status === 422) return null;
    const rates = readReply(FRANKFURTER, answer, (body): [Day, number | undefined][] =>
      isFixed
        ? Object.entries(fixings.parse(JSON.parse(body)).rates).map(([day, rates]) => [day, rates[unit]])
        : blended.parse(JSON.parse(body)).map(({ date, quote, rate }) => [date, quote === unit ? rate : undefined]),
    );
    const rows = rates.map(([day, rate = 0]): Row => [dayNumber(day), null, null, null, rate, null]);
    return { unit, timeZone: "Europe/London", rows: inOrder(rows) };
  },
};
