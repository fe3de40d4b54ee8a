import { setTimeout as sleep } from "node:timers/promises";
import type * as z from "zod";
import { failed } from "../../../domain/errors.ts";
import { phrase } from "../../../domain/words/phrase.ts";
import { ask, readReply, type Service } from "../../web/service.ts";
import { type Query, queryOf } from "./client.ts";
import { type DataAccess, headersOf } from "./keys.ts";
import { rateLimit } from "./rate-limit.ts";

export const ALPACA: Service = { name: "Alpaca", atOnce: 4, refusal: () => phrase("alpaca.dataRefused") };

const limit = rateLimit({ wall: () => new Date().toISOString(), sleep });

/** One page from the market data host. */
export async function askData<Reply>(
  access: DataAccess,
  path: string,
  shape: z.ZodType<Reply>,
  query: Query,
): Promise<Reply> {
  const keys = await access.keys();
  if (!keys) throw failed("LOGIN_NEEDED", phrase("alpaca.dataNeedsKeys"));
  await limit.wait(ALPACA.atOnce);
  const service = { ...ALPACA, headers: () => headersOf(keys) };
  const reply = await ask(service, `${access.host}${path}?${queryOf(query)}`, { redirect: "manual" });
  limit.note(reply.status, reply.headers);
  return readReply(service, reply, (body) => shape.parse(JSON.parse(body)));
}
