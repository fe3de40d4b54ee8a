import { randomBytes } from "node:crypto";
import { sha256 } from "../../../desk/journal/chain.ts";

const MOST_KEPT = 1000;

export interface Secrets<Value> {
  issue(value: Value): string;
  /** Null for one that was never issued, has ended, or was used up. */
  look(secret: string): Value | null;
  spend(secret: string): Value | null;
}

/** Random words that stand for something for a while. They live only in memory, so a restart ends them all. */
export function secrets<Value>(lifeMs: number): Secrets<Value> {
  // By their hashes, so that how long a look takes tells nothing.
  const kept = new Map<string, { value: Value; until: number }>();
  function look(secret: string): Value | null {
    const found = kept.get(sha256(secret));
    return found && Date.now() < found.until ? found.value : null;
  }
  return {
    look,
    issue(value) {
      const [oldest = ""] = kept.keys();
      if (kept.size >= MOST_KEPT) kept.delete(oldest);
      const secret = randomBytes(16).toString("hex");
      kept.set(sha256(secret), { value, until: Date.now() + lifeMs });
      return secret;
    },
    spend(secret) {
      const value = look(secret);
      kept.delete(sha256(secret));
      return value;
    },
  };
}
