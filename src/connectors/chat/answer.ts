import { describeError } from "../../desk/describe-error.ts";
import { BOOK_COMMANDS } from "./book-commands.ts";
import { COMMAND_NAMES } from "./chinese.ts";
import type { ChatCommand, Request } from "./command.ts";
import { DESK_COMMANDS } from "./desk-commands.ts";
import type { Wording } from "./english.ts";
import { lines, paragraphs } from "./replies.ts";

const LONGEST_COMMAND = 1000;

/** None calls an `owner` operation. */
const COMMANDS: Record<keyof Wording["about"], ChatCommand> = {
  ...DESK_COMMANDS,
  ...BOOK_COMMANDS,
  help: { usage: "", answer: async ({ words }) => helpText(words) },
};

/** Telegram sends /start when a chat is first opened. */
const ALIASES = new Map([
  ["start", "help"],
  ["status", "balance"],
  ...Object.entries(COMMAND_NAMES).map(([name, alias]) => [alias, name] as const),
]);

/** Chinese is typed without spaces: /存入5000 */
const CHINESE_COMMAND = /^[/／、]\p{Script=Han}+/u;

const isCommand = (name: string): name is keyof typeof COMMANDS => Object.hasOwn(COMMANDS, name);

const usageOf = (words: Wording, name: keyof typeof COMMANDS): string =>
  `/${name} ${COMMANDS[name].usage.replace(/[A-Z]+/g, words.term)}`.trim();

function helpText(words: Wording): string {
  const names = Object.keys(words.about).filter(isCommand);
  return paragraphs(
    lines(...names.map((name) => words.row(usageOf(words, name), words.about[name]))),
    lines(words.helpEnd, words.neverApproves),
  );
}

export const failureText = (words: Wording, error: unknown): string => `✗ ${words.failure(describeError(error))}`;

/** The reply to one message from the owner. It never rejects. */
export async function answer(text: string, request: Omit<Request, "args">): Promise<string> {
  const { words } = request;
  if (text.length > LONGEST_COMMAND) return `✗ ${words.tooLong(LONGEST_COMMAND)}`;
  const [first = "", ...args] = text.trim().replace(CHINESE_COMMAND, "$& ").trim().split(/\s+/);
  // A Chinese keyboard types the slash as 、
  const [, typed] = /^[/、]([^@]+)(?:@\w+)?$/.exec(first.normalize("NFKC").toLowerCase()) ?? [];
  if (!typed) return words.seeHelp;
  const name = ALIASES.get(typed) ?? typed;
  if (/^(?:approve|confirm|yes|resume|批准|确认|恢复)$/.test(name)) return `✗ ${words.neverApproves}`;
  if (!isCommand(name)) return lines(`✗ ${words.unknownCommand(name.slice(0, 30))}`, words.seeHelp);
  try {
    return (
      (await COMMANDS[name].answer({ ...request, args })) ?? `✗ ${words.row(words.labels.usage, usageOf(words, name))}`
    );
  } catch (error) {
    return failureText(words, error);
  }
}
