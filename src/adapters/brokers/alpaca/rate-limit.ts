import type { Clock } from "../../../desk/ports/clock.ts";

const WINDOW_MS = 60_000;

export interface RateLimit {
  /** Waits until more than `spare` calls are left. */
  wait(spare: number): Promise<void>;
  note(status: number, headers: Headers): void;
}

/** Alpaca counts calls for the whole account, so only its own headers know what other programs have used. */
export function rateLimit(clock: Pick<Clock, "wall" | "sleep">): RateLimit {
  const now = (): number => Date.parse(clock.wall());
  let [left, until] = [Number.POSITIVE_INFINITY, 0];
  return {
    async wait(spare) {
      if (left-- <= spare && until > now()) await clock.sleep(Math.min(until - now(), WINDOW_MS));
    },
    note(status, headers) {
      left = status === 429 ? 0 : Number(headers.get("x-ratelimit-remaining") ?? Number.POSITIVE_INFINITY);
      // The reset is by Alpaca's clock, which need not be ours.
      const theirNow = Date.parse(headers.get("date") ?? "") || now();
      const waits = [
        Number(headers.get("retry-after")) * 1000,
        Number(headers.get("x-ratelimit-reset")) * 1000 - theirNow,
        Number(headers.get("x-ratelimit-reset")) * 1000 - now(),
      ];
      until = now() + (waits.find((wait) => wait > 0 && wait <= WINDOW_MS + 1000) ?? 2000);
    },
  };
}
