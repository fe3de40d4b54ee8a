import type { RunInputs } from "../../domain/committee/inputs.ts";
import { ROLE_NAMES, type RoleName, titleOfRole } from "../../domain/committee/roles/registry.ts";
import { replySchema } from "../../domain/committee/task.ts";
import { badInput } from "../../domain/errors.ts";
import { didYouMean } from "../../domain/text.ts";
import { phrase, sentences } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";
import { sha256 } from "../journal/chain.ts";

const OVERRIDES = "roles";
const HOUSE_RULES = "house-rules";
/** A prompt is paid for on every call. */
const MAX_PROMPT_CHARACTERS = 20_000;

const hashOf = (text: string): string => sha256(text).slice(0, 12);

export function checkRoleName(name: string, place: string, known: string[] = ROLE_NAMES): void {
  if (!known.includes(name))
    throw badInput(
      "UNKNOWN_ROLE",
      sentences(
        phrase("run.noSuchRole", { place }),
        didYouMean(name, known) || phrase("run.rolesAre", { roles: known }),
      ),
    );
}

/** The bundled prompts, under any that the owner wrote in the desk's roles/ folder. */
async function promptFiles(desk: Desk): Promise<Record<string, string>> {
  const files = await desk.templates("roles");
  for (const file of (await desk.store.list(OVERRIDES)).filter((name) => /^[^.].*\.md$/.test(name))) {
    const place = `${OVERRIDES}/${file}`;
    checkRoleName(file.slice(0, -3), place, [...ROLE_NAMES, HOUSE_RULES]);
    const text = (await desk.store.read(place)) ?? "";
    if (!text.trim() || text.includes("\0") || text.length > MAX_PROMPT_CHARACTERS) {
      throw badInput("BAD_FILE", phrase("run.badPrompt", { file: place, most: MAX_PROMPT_CHARACTERS }));
    }
    files[file] = text;
  }
  return files;
}

/** What each role is told, whichever driver asks it. */
export async function rolePrompts(desk: Desk): Promise<Record<RoleName, string>> {
  const files = await promptFiles(desk);
  const { language } = desk.settings;
  const text = (name: string): string => (files[`${name}.md`] ?? "").replace(/\r\n?/g, "\n").trim();
  const inLanguage = /^en(?:glish|-\w+)?$/i.test(language)
    ? []
    : [`Write your sentences in this language: ${language}. Keep keys, listed values and ids as they are.`];
  const prompts = ROLE_NAMES.map((role) => {
    const { claims, memo } = replySchema({ role, symbol: null }).properties ?? {};
    if (!text(role)) throw new Error(`The ${titleOfRole(role).text} has no prompt: add templates/roles/${role}.md.`);
    return [role, [text(role), ...(claims || memo ? [text(HOUSE_RULES), ...inLanguage] : [])].join("\n\n")];
  });
  return Object.fromEntries(prompts);
}

/** The prompts as a run freezes them, versioned by hash. */
export async function voicesOf(
  desk: Desk,
  modelOf: (role: RoleName) => string | null,
): Promise<Pick<RunInputs, "prompts" | "promptHash">> {
  const texts = await rolePrompts(desk);
  const prompts = ROLE_NAMES.map((role) => [
    role,
    { text: texts[role], hash: hashOf(texts[role]), model: modelOf(role) },
  ]);
  return { prompts: Object.fromEntries(prompts), promptHash: hashOf(JSON.stringify(texts)) };
}
