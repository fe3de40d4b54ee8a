import Papa from "papaparse";
import { NEW_YORK } from "../../../domain/market/listing.ts";
import { dayNumber, isDay } from "../../../domain/time.ts";
import { ask, readReply, type Service } from "../../web/service.ts";
import { FIRST_DAY, inOrder, type PriceSource, type Row, type Series } from "./source.ts";

const CBOE: Service = { name: "Cboe", atOnce: 1 };
const FRED: Service = { name: "FRED", atOnce: 2 };

/** A table that starts with its dates. A holiday's close is a full stop, or empty. */
function readLevels(body: string, closeColumn: string): Series {
  const { data, meta } = Papa.parse<Record<string, string>>(body, {
    header: true,
    skipEmptyLines: true,
    delimiter: ",",
  });
  const [dateColumn = "", ...columns] = meta.fields ?? [];
  if (!columns.includes(closeColumn)) throw new Error(`There is no column ${closeColumn}.`);
  const rows = data.map((cells): Row => {
    const day = (cells[dateColumn] ?? "").replace(/^(\d\d)\/(\d\d)\/(\d{4})$/, "$3-$1-$2");
    if (!isDay(day)) throw new Error("A row has no date.");
    const figure = (column: string): number | null => Number(cells[column]) || null;
    return [dayNumber(day), figure("OPEN"), figure("HIGH"), figure("LOW"), figure(closeColumn) ?? 0, null];
  });
  return { unit: "USD", timeZone: NEW_YORK, rows: inOrder(rows) };
}

/** VIX from its maker, which offers only the whole file. */
export const cboe: PriceSource = {
  service: CBOE,
  basis: "as-traded",
  isLive: false,
  sample: "^VIX",
  covers: (symbol) => symbol === "^VIX",
  async download() {
    const answer = await ask(CBOE, "https://cdn.cboe.com/api/global/us_indices/daily_prices/VIX_History.csv");
    return readReply(CBOE, answer, (body) => readLevels(body, "CLOSE"));
  },
};

const FRED_SERIES = new Map([
  ["^VIX", "VIXCLS"],
  ["^IRX", "DTB3"],
  ["^FVX", "DGS5"],
  ["^TNX", "DGS10"],
  ["^TYX", "DGS30"],
]);

/** Treasury yields in percent, as Yahoo has them, and VIX's closes. Each comes a day late. */
export const fred: PriceSource = {
  service: FRED,
  basis: "as-traded",
  isLive: false,
  sample: "^TNX",
  covers: (symbol) => FRED_SERIES.has(symbol),
  async download(symbol, since) {
    const id = FRED_SERIES.get(symbol) ?? "";
    const answer = await ask(
      FRED,
      `https://fred.stlouisfed.org/graph/fredgraph.csv?id=${id}&cosd=${since ?? FIRST_DAY}`,
    );
    return readReply(FRED, answer, (body) => readLevels(body, id));
  },
};
