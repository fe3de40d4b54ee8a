import { hash } from "node:crypto";
import { gunzipSync, gzipSync } from "node:zlib";
import { packTar, unpackTar } from "modern-tar";
import { OWNER_ONLY } from "./file-lock.ts";

/** In the form that `sha256sum -c` reads, so that a backup can be checked and opened without this program. */
const SUMS_FILE = "SHA256SUMS";

export type Files = Map<string, Buffer>;

const sumsOf = (files: Files): string =>
  [...files].map(([name, bytes]) => `${hash("sha256", bytes)}  ${name}\n`).join("");

export async function pack(files: Files): Promise<Buffer> {
  const all: Files = new Map([...files, [SUMS_FILE, Buffer.from(sumsOf(files))]]);
  const entries = [...all].map(([name, body]) => ({
    header: { name, size: body.length, mode: OWNER_ONLY.file },
    body,
  }));
  return gzipSync(await packTar(entries));
}

const staysInside = (name: string): boolean => name.split(/[/\\]/).every((part) => !/^\.{0,2}$|^\w:$/.test(part));

/** Null unless it is a whole archive of ours. */
export async function unpack(bytes: Buffer): Promise<Files | null> {
  try {
    const entries = await unpackTar(gunzipSync(bytes), { strict: true });
    const files: Files = new Map(entries.map(({ header, data }) => [header.name, Buffer.from(data ?? [])]));
    const sums = files.get(SUMS_FILE)?.toString();
    files.delete(SUMS_FILE);
    return sums === sumsOf(files) && [...files.keys()].every(staysInside) ? files : null;
  } catch {
    return null;
  }
}
