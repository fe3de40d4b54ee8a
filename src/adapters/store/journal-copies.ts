import { hash } from "node:crypto";
import * as fs from "node:fs";
import { basename, join } from "node:path";
import type { Copies, Copy } from "../../desk/ports/copies.ts";
import { openToAppend } from "./file-lock.ts";
import { fileStore } from "./file-store.ts";

const END_BYTES = 128;
const NOTHING = Buffer.alloc(0);

const short = (text: string): string => hash("sha256", text).slice(0, 12);

function using<Result>(fd: number, work: (fd: number, size: number) => Result): Result {
  try {
    return work(fd, fs.fstatSync(fd).size);
  } finally {
    fs.closeSync(fd);
  }
}

/** Appends are not synced: the journal is, and a copy that a power cut shortens catches up. */
function copyAt(home: string, name: string): Copy {
  const path = join(home, name);
  return {
    path,
    read: () => (fs.existsSync(path) ? fs.readFileSync(path) : NOTHING),
    end() {
      if (!fs.existsSync(path)) return { size: 0, bytes: NOTHING };
      return using(fs.openSync(path, "r"), (fd, size) => {
        const bytes = Buffer.alloc(Math.min(size, END_BYTES));
        fs.readSync(fd, bytes, 0, bytes.length, size - bytes.length);
        return { size, bytes };
      });
    },
    extend: (expected, more) =>
      using(openToAppend(path, true), (fd, size) => {
        if (size === expected) fs.writeFileSync(fd, more);
        return size === expected;
      }),
    replace: (bytes) => fileStore(home, true).replace(name, bytes),
  };
}

/**
 * The copies, in `home`, of the desk in `dir`. Each is named for its journal, the desk's path and the folder itself. A
 * folder that is moved stays the same folder, and one that is copied does not, which is how the two are told apart.
 */
export function journalCopies(home: string, dir: string): Copies {
  const real = fs.realpathSync.native(dir);
  const { ino, birthtimeMs } = fs.statSync(real);
  const here = { place: short(real), folder: short(`${ino} ${birthtimeMs}`) };
  const label = basename(real)
    .replace(/[^\p{L}\d-]+/gu, "-")
    .slice(0, 40);

  const kept = (): { name: string; key: string; place: string; folder: string }[] =>
    (fs.existsSync(home) ? fs.readdirSync(home) : []).flatMap((name) => {
      const [, key = "", place = "", folder = ""] = /\.(\w+)\.(\w+)\.(\w+)\.jsonl$/.exec(name) ?? [];
      return key ? { name, key, place, folder } : [];
    });

  const timeOf = (name: string): number => fs.statSync(join(home, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;

  const newest = (found: { name: string }[]): string | undefined =>
    found.map(({ name }) => name).sort((a, b) => timeOf(b) - timeOf(a))[0];

  /** The copy that was kept before the folder was moved, or before another was put in its place. */
  function inherited(key: string, journal: Buffer): string | undefined {
    const same = kept().filter((copy) => copy.key === key);
    const moved = newest(same.filter(({ folder }) => folder === here.folder));
    const replaced = newest(same.filter(({ place }) => place === here.place));
    if (moved || !replaced) return moved;
    const isTwin = ({ name, place }: (typeof same)[number]): boolean =>
      place !== here.place && copyAt(home, name).read().subarray(0, journal.length).equals(journal);
    // A desk that was copied here afresh is not an old state of the one that was here before.
    return same.some(isTwin) ? undefined : replaced;
  }

  return {
    of(key, journal) {
      const name = `${label}.${key}.${here.place}.${here.folder}.jsonl`;
      const earlier = fs.existsSync(join(home, name)) ? undefined : inherited(key, journal);
      if (earlier) fs.renameSync(join(home, earlier), join(home, name));
      return copyAt(home, name);
    },
    last() {
      const name = newest(kept().filter(({ place, folder }) => place === here.place || folder === here.folder));
      return name ? copyAt(home, name) : null;
    },
  };
}
