import type { Store } from "../../desk/ports/store.ts";
import { namedQueues } from "./queue.ts";

const NOTHING = Buffer.alloc(0);

export function memoryStore(initial: Record<string, string> = {}): Store {
  let version = 0;
  const files = new Map(Object.entries(initial).map(([name, text]) => [name, { bytes: Buffer.from(text), version }]));
  const locks = namedQueues();
  const bytesOf = (name: string): Buffer | null => files.get(name)?.bytes ?? null;
  const write = async (name: string, bytes: Buffer<ArrayBuffer>): Promise<void> => {
    files.set(name, { bytes, version: ++version });
  };
  return {
    lock: locks.run,
    isLocked: async (name) => locks.isBusy(name),
    read: async (name) => bytesOf(name)?.toString() ?? null,
    readBytes: async (name) => bytesOf(name),
    stamp: async (name) => files.get(name)?.version.toString() ?? null,
    append: (name, text) => write(name, Buffer.concat([bytesOf(name) ?? NOTHING, Buffer.from(text)])),
    truncate: (name, length) => write(name, Buffer.from((bytesOf(name) ?? NOTHING).subarray(0, length))),
    replace: (name, text) => write(name, Buffer.from(text)),
    async list(folder) {
      const prefix = folder && `${folder}/`;
      const inside = [...files.keys()].filter((name) => name.startsWith(prefix));
      return [...new Set(inside.flatMap((name) => name.slice(prefix.length).split("/", 1)))].sort();
    },
    async remove(name) {
      files.delete(name);
    },
  };
}
