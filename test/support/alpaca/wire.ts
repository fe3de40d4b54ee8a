import { dataRoutes } from "./data-routes.ts";
import { tradingRoutes } from "./trading-routes.ts";

export const KEYS = { id: "PKSTANDIN00000000001", secret: "stand-in-secret-0123456789abcdef" };

const CALLS_A_MINUTE = 200;

const routeOf = (method, path) =>
  `${method} ${path.replace(/^(\/v2\/orders\/).+/, "$1{order_id}").replace(/^(\/v2\/assets\/).+/, "$1{symbol_or_asset_id}")}`;

/**
 * Alpaca's two hosts over `account`, as a function from a Request to a Response. It needs no socket, and keeps time by
 * the account's clock. `watch` sees each call with its answer.
 */
export function alpacaWire(account, { keys = KEYS, watch = () => {}, pageSize } = {}) {
  const { now, price, market } = account;
  const trading = tradingRoutes(account);
  const routes = { ...trading, ...dataRoutes({ find: (symbol) => market[symbol], now, price, pageSize }) };
  const used = { minute: 0, calls: 0 };

  function answer(request, call) {
    const [id, secret] = ["apca-api-key-id", "apca-api-secret-key"].map((name) => request.headers.get(name));
    if (id !== keys.id || secret !== keys.secret) return [401, { message: "unauthorized." }];
    if (call.route in trading && ++used.calls > CALLS_A_MINUTE) return [429, { message: "too many requests." }];
    account.advance();
    return routes[call.route]?.(call) ?? [404, { code: 40410000, message: "endpoint not found" }];
  }

  return async (request) => {
    const { pathname, searchParams } = new URL(request.url);
    const call = {
      route: routeOf(request.method, pathname),
      last: decodeURIComponent(pathname.split("/").at(-1)),
      query: Object.fromEntries(searchParams),
      body: request.method === "POST" ? await request.json() : undefined,
    };
    const minute = Math.floor(Date.parse(now()) / 60_000);
    if (minute !== used.minute) Object.assign(used, { minute, calls: 0 });
    const [status, reply] = answer(request, call);
    watch({ ...call, status, reply });
    const headers = {
      "content-type": "application/json",
      date: new Date(now()).toUTCString(),
      "x-request-id": `request-${used.calls}`,
      "x-ratelimit-limit": `${CALLS_A_MINUTE}`,
      "x-ratelimit-remaining": `${call.route in trading ? Math.max(0, CALLS_A_MINUTE - used.calls) : CALLS_A_MINUTE}`,
      "x-ratelimit-reset": `${(minute + 1) * 60}`,
    };
    return new Response(reply === undefined ? null : JSON.stringify(reply), { status, headers });
  };
}
