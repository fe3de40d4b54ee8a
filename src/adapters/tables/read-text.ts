import { readFile, stat } from "node:fs/promises";
import { badInput, causeOf } from "../../domain/errors.ts";
import { phrase } from "../../domain/words/phrase.ts";

/** A file that the owner named, refused at once when it is past its limit. */
export async function readBytes(file: string, limitMegabytes: number): Promise<Uint8Array> {
  const info = await stat(file).catch(() => null);
  if (!info?.isFile()) throw badInput("NO_SUCH_FILE", phrase("table.absent", { file }));
  if (info.size > limitMegabytes * 1e6)
    throw badInput("FILE_TOO_LARGE", phrase("table.tooLarge", { file, megabytes: limitMegabytes }));
  return readFile(file).catch((error) => {
    throw badInput("UNREADABLE_FILE", phrase("table.unreadable", { file, cause: causeOf(error) }));
  });
}

export const readText = async (file: string, limitMegabytes: number): Promise<string> =>
  new TextDecoder().decode(await readBytes(file, limitMegabytes));
