import * as z from "zod";
import type { Desk } from "../../../desk/desk.ts";
import { sha256 } from "../../../desk/journal/chain.ts";
import { badInput } from "../../../domain/errors.ts";
import { isHomeFolder, jsonText, NOT_AT_HOME, projectFiles } from "./project.ts";

/** The hash of every version of each file that the desk has offered. Any other text is the owner's. */
const OFFERED_FILE = ".claude/countersign.json";

const offeredSchema = z.record(z.string(), z.array(z.string()));

/** Only these can be retired, whatever the list of hashes names. */
const RETIRABLE = /^\.claude\/(?:agents|hooks|skills\/[\w-]+)\/[\w-]+\.\w+$/;

// Git on Windows changes line endings, which is no edit.
const hashOf = (text: string): string => sha256(text.replaceAll("\r\n", "\n")).slice(0, 16);

export interface FileChange {
  name: string;
  state: "current" | "missing" | "outdated" | "edited" | "retired";
}

/** Without the list, a file that differs counts as edited, so nothing is lost. */
async function offeredIn({ store }: Desk): Promise<z.output<typeof offeredSchema>> {
  try {
    return offeredSchema.parse(JSON.parse((await store.read(OFFERED_FILE)) ?? ""));
  } catch {
    return {};
  }
}

/** How the desk's files stand against `wanted`. */
export async function compareProject(desk: Desk, wanted: Record<string, string>): Promise<FileChange[]> {
  const offered = await offeredIn(desk);
  const names = new Set([...Object.keys(wanted), ...Object.keys(offered).filter((name) => RETIRABLE.test(name))]);
  const changes = [...names].map(async (name): Promise<FileChange[]> => {
    const [text, latest] = [await desk.store.read(name), wanted[name]];
    const isOurs = text !== null && offered[name]?.includes(hashOf(text));
    if (latest === undefined) return isOurs ? [{ name, state: "retired" }] : [];
    if (text === null) return [{ name, state: "missing" }];
    return [{ name, state: hashOf(text) === hashOf(latest) ? "current" : isOurs ? "outdated" : "edited" }];
  });
  return (await Promise.all(changes)).flat();
}

/** Writes the project's files, and a `.new` beside any that the owner edited. It returns how each stood before. */
export const refreshProject = (desk: Desk): Promise<FileChange[]> =>
  desk.store.lock("claude-code", async () => {
    if (isHomeFolder(desk)) throw badInput("HOME_FOLDER", NOT_AT_HOME);
    const { store } = desk;
    const [wanted, offered] = [await projectFiles(desk), await offeredIn(desk)];
    const changes = await compareProject(desk, wanted);
    // The hashes go first: after a crash, a file that we wrote must not pass for the owner's.
    for (const [name, text] of Object.entries(wanted)) offered[name] = [...new Set(offered[name]).add(hashOf(text))];
    await store.replace(OFFERED_FILE, jsonText(offered));
    for (const { name, state } of changes) {
      const text = wanted[name];
      if (text === undefined) await store.remove(name);
      else if (state !== "current") await store.replace(state === "edited" ? `${name}.new` : name, text);
    }
    return changes;
  });

/** Rewrites the files that a changed setting has outdated, on a desk that has them. */
export async function followSettings(desk: Desk): Promise<void> {
  const changes = await compareProject(desk, await projectFiles(desk));
  if (changes.some(({ state }) => state === "outdated")) await refreshProject(desk);
}

/** Makes a new desk a project, where it can be one. It returns the files that were there first. */
export async function startProject(desk: Desk): Promise<string[]> {
  if (!isHomeFolder(desk))
    return (await refreshProject(desk)).flatMap(({ name, state }) => (state === "edited" ? name : []));
  desk.notify(NOT_AT_HOME);
  return [];
}
