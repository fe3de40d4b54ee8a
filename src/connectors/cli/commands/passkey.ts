import type { Command } from "commander";
import * as z from "zod";
import type { Desk } from "../../../desk/desk.ts";
import { parseInput, voiceOf } from "../../../desk/operation.ts";
import { originOf } from "../../../desk/passkeys/address.ts";
import { enrol, INVITATION_MINUTES } from "../../../desk/passkeys/enrolment.ts";
import { passkeys, removePasskey } from "../../../desk/passkeys/passkeys.ts";
import { passkeysDocument, removalDocument } from "../../../documents/passkeys.ts";
import { documentOf, paragraph } from "../../../domain/words/document.ts";
import { phrase, textOf } from "../../../domain/words/phrase.ts";
import { action, examples, type Shown, say } from "../action.ts";
import { confirmed, hasTerminal } from "../ask.ts";
import { askSigner, requireTerminal } from "../passphrase.ts";

const addFlags = z.object({ name: z.string().trim().min(1).max(40).optional() });

async function add(desk: Desk, address: string | undefined, options: object): Promise<Shown> {
  const origin = await originOf(desk, address);
  const isTunnel = origin.startsWith("https:");
  const { name = isTunnel ? "phone" : "computer" } = parseInput(addFlags, options);
  const isSigned = desk.venue.approval === "signature";
  if (isSigned) requireTerminal();
  const { renderUnicodeCompact } = await import("uqr");
  const { id } = await enrol(desk, {
    name,
    origin,
    sign: isSigned ? await askSigner(desk, phrase("passkey.purpose", { origin }).text) : null,
    show(link) {
      if (isTunnel && hasTerminal()) say(`\n${renderUnicodeCompact(link, { border: 2 })}`);
      say(`\n${textOf(phrase("passkey.open", { minutes: INVITATION_MINUTES }), voiceOf(desk))}\n${link}\n`);
    },
    isOwn: (shown) => confirmed(phrase("passkey.isOwn", { id: shown }).text),
  });
  const result = await passkeys(desk, {});
  return {
    json: { added: id, ...result },
    text: () => documentOf(paragraph(phrase("passkey.added", { id, origin })), passkeysDocument(result)),
  };
}

export function register(program: Command): void {
  const passkey = program
    .command("passkey")
    .description("approve from a phone or a browser, with a fingerprint")
    .addHelpText("after", examples("passkey add", "passkey list", "passkey remove phone"));
  passkey
    .command("add [address]")
    .description("get a link that enrols a passkey, at your tunnel or else at localhost")
    .option("--name <name>", "what to call it")
    .addHelpText("after", examples("passkey add", "passkey add localhost --name laptop"))
    .action(action(async ({ args: [address], options, open }) => add(await open(), address, options)));
  passkey
    .command("list", { isDefault: true })
    .description("show the passkeys that can approve")
    .addHelpText("after", examples("passkey list"))
    .action(
      action(async ({ open }) => {
        const result = await passkeys(await open(), {});
        return { json: result, text: () => passkeysDocument(result) };
      }),
    );
  passkey
    .command("remove <id>")
    .description("end a passkey's power, by its id or its name")
    .addHelpText("after", examples("passkey remove phone"))
    .action(
      action(async ({ args: [id], open }) => {
        const result = await removePasskey.phrased(await open(), { id });
        return { json: result, text: () => removalDocument(result) };
      }),
    );
}
