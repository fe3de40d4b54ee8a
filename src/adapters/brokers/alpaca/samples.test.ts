import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { KEYS } from "../../../../test/support/alpaca/wire.ts";
import { MORNING, sleepless } from "../../../../test/support/owner.ts";
import { dataPath, noData } from "../../../../test/support/shared-data.ts";
import { spendable } from "./account.ts";
import { eventRowOf, fillRowOf } from "./activity-list.ts";
import { factOfRow } from "./cash-rows.ts";
import { alpacaClient } from "./client.ts";
import * as replies from "./replies.ts";

/** The shape that each recorded reply is read with, by the start of its file's name. The desk has its own calendar. */
const SHAPES = {
  "account-configurations": replies.configuration,
  account: replies.account,
  activities: replies.activities,
  asset: replies.asset,
  "data-bars": replies.bars,
  "data-corporate-actions": replies.corporateActions,
  "data-news": replies.news,
  "data-snapshot": replies.snapshots,
  orders: replies.orders,
  order: replies.order,
  positions: replies.positions,
};

const recorded = (file) => JSON.parse(readFileSync(dataPath("alpaca", "replies", file), "utf8"));

function clientFor(file) {
  const { status = 200, body } = recorded(file);
  const send = async () =>
    new Response(status === 204 ? null : typeof body === "string" ? body : JSON.stringify(body), { status });
  return alpacaClient(send, "http://127.0.0.1:9", async () => KEYS, sleepless());
}

const read = (file) => clientFor(file).get("/", Object.entries(SHAPES).find(([start]) => file.startsWith(start))[1]);

describe.skipIf(noData)("Alpaca's recorded replies", () => {
  const files = noData
    ? []
    : readdirSync(dataPath("alpaca", "replies")).filter((file) => !/^(clock|calendar)/.test(file));

  test.each(files)("%s is read, or is a refusal in Alpaca's words", async (file) => {
    const { status = 200, body } = recorded(file);
    if (status === 204) await expect(clientFor(file).delete("/")).resolves.toBeUndefined();
    else if (status === 200) await expect(read(file)).resolves.toBeTypeOf("object");
    else await expect(read(file)).rejects.toMatchObject({ status, detail: body.message });
  });

  test("of 279,544 in buying power, only what needs no loan is spent", async () => {
    expect(spendable(await read("account-2026.json"))).toBe("69886.08");
  });

  test("rows mean what they say", async () => {
    const rows = await read("activities-non-trade-2026.json");
    expect(rows.map((row) => factOfRow(eventRowOf(row, MORNING)))).toMatchObject([
      { type: "deposit", amount: "100000" },
      { type: "fee", amount: "0.01" },
    ]);
    expect((await read("activities-list.json")).map(fillRowOf)[0]).toMatchObject({
      side: "sell",
      qty: "5",
      price: "886.55",
      at: "2020-06-03T13:30:14.199Z",
    });
    expect((await read("data-snapshot-iex-2026.json")).NVDA.latestTrade.p).toBe(217.82);
  });
});
