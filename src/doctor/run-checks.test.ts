import { expect, test } from "vitest";
import { modelDesk } from "../../test/support/committee.ts";
import { testDesk } from "../../test/support/desk.ts";
import { liveDesk } from "../../test/support/robinhood/desk.ts";
import { spoken } from "../domain/words/phrase.ts";
import { runChecks } from "./run-checks.ts";

const files = { "watchlist.md": "- ACME\n" };
const byName = async (desk) =>
  Object.fromEntries(spoken(await runChecks(desk)).map(({ name, status, detail }) => [name, `${status}: ${detail}`]));

test("a desk with no data says what is missing, and asks for no model", async () => {
  expect(await byName((await testDesk({ files })).desk)).toEqual({
    prices: "problem: There are no prices for ACME.",
    market: expect.stringMatching(/^warning: VIX is not available.*VIX.csv/),
    research: expect.stringMatching(/^warning: /),
    model: expect.stringMatching(/^ok: /),
  });
});

test("a robinhood desk is told of its own sources, and of no price file", async () => {
  const { market } = await byName((await liveDesk({ files })).desk);
  expect(market).toMatch(/^warning: .*the broker does not give comes from Yahoo.*Frankfurter\.$/);
});

test.each([
  [undefined, /^ok: small answers.*large answers/],
  [{ status: 401 }, /^problem: .*refused the key.*COUNTERSIGN_MODEL_KEY/],
  [{ status: 404 }, /^problem: .*does not know "large"/],
  [{ text: "Hello!" }, /^problem: .*large gave a reply that cannot be used/],
])("each model is tried once: %j", async (scripted, expected) => {
  const script = ({ body }) => (body.model === "large" ? scripted : undefined);
  const { desk, server } = await modelDesk("anthropic", script, { files, settings: { "model.roles.cio": "large" } });
  expect(await byName(desk)).toMatchObject({
    prices: expect.stringMatching(/^ok/),
    research: expect.stringMatching(/^ok/),
    model: expect.stringMatching(expected),
  });
  expect(server.calls).toHaveLength(2);
});
