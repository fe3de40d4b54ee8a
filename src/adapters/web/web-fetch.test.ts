import { connect } from "node:net";
import { afterEach, expect, test, vi } from "vitest";
import { loopback } from "../../../test/support/loopback.ts";
import { proxiedFetch } from "./web-fetch.ts";

afterEach(() => vi.unstubAllEnvs());

test("a proxy that is set carries every request but loopback's", async () => {
  const origin = await loopback((_, response) => response.setHeader("set-cookie", ["A1=a", "A3=b"]).end("bars"));
  const proxy = await loopback(() => {});
  const tunnels = [];
  proxy.server.on("connect", (request, socket) => {
    tunnels.push(request.url);
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    const upstream = connect(new URL(origin.url).port, "127.0.0.1");
    for (const end of [socket, upstream]) end.on("error", () => {});
    socket.pipe(upstream).pipe(socket);
  });
  for (const name of ["no_proxy", "NO_PROXY"]) vi.stubEnv(name, undefined);
  vi.stubEnv("http_proxy", "");
  vi.stubEnv("HTTP_PROXY", new URL(proxy.url).host);
  const warn = vi.spyOn(process, "emitWarning");
  // A reserved name that only the proxy above answers for.
  const response = await proxiedFetch("http://prices.invalid/chart");
  expect([response instanceof Response, response.headers.getSetCookie(), await response.text()]).toEqual([
    true,
    ["A1=a", "A3=b"],
    "bars",
  ]);
  expect(warn).not.toHaveBeenCalled();
  expect(await (await proxiedFetch(origin.url)).text()).toBe("bars");
  expect(tunnels).toEqual(["prices.invalid:80"]);
});
