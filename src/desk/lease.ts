import type { Store } from "./ports/store.ts";

/** Held by the one `serve` that runs this desk's jobs and bots. */
export const BACKGROUND_LOCK = "background";

export interface Lease {
  /** Whether this process now holds it. It does not wait for another holder. */
  take(store: Store): Promise<boolean>;
  release(): Promise<void>;
}

/** A store's lock that is kept until it is released, or the process ends. */
export function lease(name: string): Lease {
  let held: Promise<(() => Promise<void>) | null> = Promise.resolve(null);

  async function acquire(store: Store): Promise<(() => Promise<void>) | null> {
    if (await store.isLocked(name)) return null;
    return new Promise((taken, reject) => {
      const holding: Promise<void> = store
        .lock(name, () => new Promise<void>((letGo) => taken(() => Promise.resolve(letGo()).then(() => holding))))
        .catch(reject);
    });
  }

  return {
    async take(store) {
      const taking = held.then((letGo) => letGo ?? acquire(store));
      held = taking.catch(() => null);
      return (await taking) !== null;
    },
    async release() {
      held = held.then((letGo) => letGo?.()).then(() => null);
      await held;
    },
  };
}
