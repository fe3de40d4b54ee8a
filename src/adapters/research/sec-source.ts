import * as z from "zod";
import type { Instant } from "../../domain/time.ts";
import { phrase } from "../../domain/words/phrase.ts";
import { ask, readReply, type Service } from "../web/service.ts";
import { cached } from "./cached.ts";
import { gapsIn, type Source } from "./known-at.ts";
import { accountsAt, readFilings } from "./sec-facts.ts";

const DAY_MINUTES = 1440;

const contact = (): string => process.env.COUNTERSIGN_SEC_CONTACT ?? "";

/** Past ten requests a second, the SEC shuts a caller out for ten minutes. */
const SEC: Service = {
  name: "SEC",
  atOnce: 2,
  turnMs: 250,
  headers: () => ({ "user-agent": `countersign ${contact()}`.trim() }),
  refusal: (status) =>
    contact().includes("@") ? phrase("source.throttled", { source: "SEC", status }) : phrase("source.secWantsContact"),
};

const tickers = z.record(z.string(), z.object({ cik_str: z.coerce.number(), ticker: z.string(), title: z.string() }));

/** A company's accounts as filed, which unlike Yahoo's can be read as of any past date. */
export async function secSource(symbol: string, at: Instant): Promise<Source> {
  const list = await cached("sec-tickers", 7 * DAY_MINUTES, async () =>
    readReply(SEC, await ask(SEC, "https://www.sec.gov/files/company_tickers.json"), (body) =>
      Object.values(tickers.parse(JSON.parse(body))),
    ),
  );
  const filer = list.value.find(({ ticker }) => ticker === symbol.replace(".", "-"));
  if (!filer) return { gaps: gapsIn(["fundamentals"], phrase("research.notAtSec", { symbol })) };
  const cik = `CIK${String(filer.cik_str).padStart(10, "0")}`;
  const filings = await cached(`sec-filings-${cik}`, DAY_MINUTES / 2, async () => {
    const reply = await ask(SEC, `https://data.sec.gov/api/xbrl/companyfacts/${cik}.json`);
    return readReply(SEC, reply, (body) => readFilings(reply.status === 404 ? { facts: {} } : JSON.parse(body)));
  });
  const accounts = accountsAt(filings.value, at);
  return { company: { name: filer.title, exchange: null, industry: null }, fundamentals: accounts ? [accounts] : [] };
}
