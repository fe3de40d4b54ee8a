import type { Store } from "../../desk/ports/store.ts";

const refuse = (name: string): Promise<never> =>
  Promise.reject(new Error(`${name} belongs to a desk that is only read.`));

/** Another desk's files. Nothing is written there, and no lock is taken or tried. */
export const readOnlyStore = (store: Store): Store => ({
  ...store,
  lock: refuse,
  isLocked: async () => false,
  append: refuse,
  truncate: refuse,
  replace: refuse,
  remove: refuse,
});
