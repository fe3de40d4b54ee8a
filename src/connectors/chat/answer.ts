import { asDeskError } from "../../desk/describe-error.ts";
import type { Desk } from "../../desk/desk.ts";
import { CHINESE } from "../../domain/words/chinese.ts";
import type { Document } from "../../domain/words/document.ts";
import { documentOf, labelled, paragraph } from "../../domain/words/document.ts";
import { ENGLISH } from "../../domain/words/english.ts";
import type { Text, Voice } from "../../domain/words/phrase.ts";
import { phrase, sentences, termOf, textOf } from "../../domain/words/phrase.ts";
import { plainText } from "../../domain/words/plain.ts";
import { ALERT_COMMAND } from "./alert-command.ts";
import { BOOK_COMMANDS } from "./book-commands.ts";
import type { ChatCommand, Request } from "./command.ts";
import { DESK_COMMANDS } from "./desk-commands.ts";
import { REPORT_COMMANDS } from "./report-commands.ts";

const LONGEST_COMMAND = 1000;
/** Some thirty messages on QQ. */
const LONGEST_LIST = 45_000;

/** Telegram sends /start when a chat is first opened. */
const help: ChatCommand = {
  names: ["help", "start", "帮助"],
  about: phrase("chat.about.help"),
  usage: "",
  answer: async ({ desk }) => helpDocument(desk),
};

const OWN = [...DESK_COMMANDS, ALERT_COMMAND, ...BOOK_COMMANDS, help];

/** None calls an `owner` operation. A command of chat's own stands in for a report of its name. */
const COMMANDS = [...REPORT_COMMANDS.filter(({ names }) => !OWN.some((own) => own.names[0] === names[0])), ...OWN];

/** Chinese is typed without spaces: /存入5000 */
const CHINESE_COMMAND = /^[/／、]\p{Script=Han}+/u;

const commandNamed = (name: string): ChatCommand | undefined => COMMANDS.find(({ names }) => names.includes(name));

const speaksChinese = ({ settings }: Desk): boolean =>
  /^(?:zh|cn)(?:$|[-_])|chinese|mandarin|中文|[汉漢][语語]/i.test(settings.language);

/** A next step that chat can take is shown as chat's own command. */
function shortcut(words: string): string | null {
  const [name = "", ...args] = words.split(" ");
  const known = commandNamed(name);
  return known && !/ -|['"]/.test(words) && (args.length === 0 || known.usage) ? `/${words}` : null;
}

const voiceFor = (desk: Desk): Voice => ({
  catalogue: speaksChinese(desk) ? CHINESE : ENGLISH,
  flags: desk.flags,
  shortcut,
});

/** A document as a message, in the desk's language. */
export const messageFor = (desk: Desk, document: Document): string => plainText(document, voiceFor(desk));

function usageOf(desk: Desk, { names: [name], usage }: ChatCommand): string {
  const words = usage.split(" ").map((word) => {
    const said = textOf(termOf(word.replace("?", "")), voiceFor(desk));
    return word.endsWith("?") ? `[${said}]` : said;
  });
  return [`/${name}`, ...words].join(" ").trim();
}

function helpDocument(desk: Desk): Document {
  const names = COMMANDS.map((command) => `/${command.names.at(-1)}`).join(" ");
  return documentOf(
    labelled(...COMMANDS.map((command): [Text, Text] => [usageOf(desk, command), command.about])),
    paragraph(phrase("chat.helpEnd")),
    speaksChinese(desk) && paragraph(phrase("chat.chineseNames", { names })),
    paragraph(phrase("chat.neverApproves")),
  );
}

const refusal = (why: Text): Document => [paragraph(phrase("chat.refusal", { why }))];

export const failureDocument = (error: unknown): Document => refusal(asDeskError(error).said);

async function replyTo(text: string, request: Omit<Request, "args">): Promise<Document> {
  if (text.length > LONGEST_COMMAND) return refusal(phrase("chat.tooLong", { limit: LONGEST_COMMAND }));
  const [first = "", ...args] = text.trim().replace(CHINESE_COMMAND, "$& ").trim().split(/\s+/);
  // A Chinese keyboard types the slash as 、
  const [, name] = /^[/、]([^@]+)(?:@\w+)?$/.exec(first.normalize("NFKC").toLowerCase()) ?? [];
  if (!name) return [paragraph(phrase("chat.seeHelp"))];
  if (/^(?:approve|confirm|yes|resume|批准|确认|恢复)$/.test(name)) return refusal(phrase("chat.neverApproves"));
  const command = commandNamed(name);
  if (!command)
    return refusal(sentences(phrase("chat.unknownCommand", { name: name.slice(0, 30) }), phrase("chat.seeHelp")));
  const reply = await command.answer({ ...request, args });
  if (!reply) return refusal(phrase("chat.usage", { usage: usageOf(request.desk, command) }));
  const isTooMuch =
    args.length > 0 && REPORT_COMMANDS.includes(command) && messageFor(request.desk, reply).length > LONGEST_LIST;
  return isTooMuch ? refusal(phrase("chat.tooMuch")) : reply;
}

/** The reply to one message from the owner. It never rejects. */
export const answer = async (text: string, request: Omit<Request, "args">): Promise<string> =>
  messageFor(request.desk, await replyTo(text, request).catch(failureDocument));
