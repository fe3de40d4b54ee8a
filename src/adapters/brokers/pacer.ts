import type { Clock } from "../../desk/ports/clock.ts";

/** Each call adds to a debt of time, which the clock pays off. A clock that is set back only stops paying. */
export function pacer(clock: Clock, msPerCall: number, burst: number): () => Promise<void> {
  let [debt, last] = [0, 0];
  return async () => {
    const now = Date.parse(clock.wall());
    debt = Math.max(0, debt - Math.max(0, now - last)) + msPerCall;
    last = now;
    if (debt > burst * msPerCall) await clock.sleep(debt - burst * msPerCall);
  };
}
