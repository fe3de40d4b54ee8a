import { afterEach, expect, test, vi } from "vitest";
import { tempDir } from "../../../test/support/cli.ts";
import { loopback } from "../../../test/support/loopback.ts";
import { clockAt } from "../../../test/support/price-sources.ts";
import { ask, liftBackOff } from "./service.ts";

afterEach(() => vi.unstubAllEnvs());

const FEED = { name: "Feed", atOnce: 4 };
const read = (path = "bars", asking = {}) => ask(FEED, `https://feed.invalid/${path}`, asking);

async function feed(handle) {
  const standIn = await loopback(handle);
  vi.stubEnv("COUNTERSIGN_FEED_URL", standIn.url);
  vi.stubEnv("COUNTERSIGN_HOME", tempDir("home"));
  return standIn;
}

test("a dropped connection and a server error are tried again", async () => {
  await feed((request, response, count) =>
    count === 1 ? request.socket.destroy() : response.writeHead(count === 2 ? 503 : 200).end("bars"),
  );
  expect((await read()).body).toBe("bars");
});

test("fifty callers who are throttled make three requests between them", async () => {
  const { requests } = await feed((_, response) => response.writeHead(429).end());
  const errors = await Promise.all(Array.from({ length: 50 }, (_, index) => read(index).catch((error) => error)));
  expect(errors.filter(({ message }) => message.startsWith("Feed is limiting requests (429)"))).toHaveLength(50);
  expect(requests).toHaveLength(3);
});

test("the pause doubles while the trouble lasts, and ends with an answer or a trial", async () => {
  let status = 403;
  const { requests } = await feed((_, response) => response.writeHead(status).end());
  const at = (time) => {
    clockAt(`2024-03-28T${time}Z`);
    return read().then(
      () => "ok",
      ({ message }) => /until (\S+)/.exec(message)[1],
    );
  };
  expect([await at("15:00"), await at("15:00:30"), await at("15:01"), await at("15:03")]).toEqual([
    "15:01",
    "15:01",
    "15:03",
    "15:07",
  ]);
  expect(requests).toHaveLength(3);
  status = 200;
  expect(await at("15:07")).toBe("ok");
  status = 403;
  expect(await at("15:08")).toBe("15:09");
  status = 200;
  await liftBackOff(FEED);
  expect(await at("15:08")).toBe("ok");
});

test("Retry-After is obeyed", async () => {
  const { requests } = await feed((_, response) => response.writeHead(429, { "retry-after": "1800" }).end());
  clockAt("2024-03-28T15:00Z");
  await expect(read()).rejects.toThrow("until 15:30 UTC");
  expect(requests).toHaveLength(1);
});

test("one symbol's error, or one part's throttling, does not stop the rest", async () => {
  await feed(({ url }, response) => response.writeHead({ "/odd": 500, "/news": 403 }[url] ?? 200).end());
  await expect(read("odd")).rejects.toThrow("Feed answered 500");
  await expect(read("news", { part: "news" })).rejects.toThrow("Feed answered 403");
  expect((await read()).status).toBe(200);
});

test("with no network nothing is paused, and a mirror that is no address is named", async () => {
  const { server } = await feed((_, response) => response.end("bars"));
  const { port } = server.address();
  await new Promise((closed) => server.close(closed));
  await expect(read()).rejects.toThrow("Feed could not be reached (ECONNREFUSED)");
  await new Promise((listening) => server.listen(port, "127.0.0.1", listening));
  expect((await read()).body).toBe("bars");
  vi.stubEnv("COUNTERSIGN_FEED_URL", "localhost:8080");
  await expect(read()).rejects.toThrow("COUNTERSIGN_FEED_URL is not a web address");
});
