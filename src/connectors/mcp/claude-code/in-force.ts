import type { Desk } from "../../../desk/desk.ts";
import { messageOf, refused } from "../../../domain/errors.ts";
import { phrase, sentences } from "../../../domain/words/phrase.ts";
import { GATES_VARIABLE, LOCAL_SETTINGS, SETTINGS } from "./names.ts";
import { type HostSettings, readConfig, settingsSchema } from "./read-config.ts";

/** The server cannot tell such a hook's answer from the owner's. */
const FORM_HOOKS = ["Elicitation", "ElicitationResult"];

export const formHooksIn = (name: string, { hooks }: HostSettings): string[] =>
  FORM_HOOKS.flatMap((event) =>
    hooks[event]?.length ? `${name} has an ${event} hook, which could answer the form in the owner's place.` : [],
  );

/** Claude Code drops a settings file that it cannot use, and carries on. Under Claude Code the desk does not. */
export async function refuseUngated(desk: Desk, otherwise: string): Promise<void> {
  const found = await Promise.all(
    [SETTINGS, LOCAL_SETTINGS].map((name) =>
      readConfig(desk, name, settingsSchema).then((settings) => formHooksIn(name, settings), messageOf),
    ),
  );
  const [problem] = [
    ...found.flat(),
    ...(process.env[GATES_VARIABLE] ? [] : [`This session did not load the desk's ${SETTINGS}.`]),
  ];
  if (problem) throw refused("GATES_DOWN", sentences(problem, phrase("host.gatesDown"), otherwise));
}
