import type { Command } from "commander";
import type { Desk } from "../../../desk/desk.ts";
import { voiceOf } from "../../../desk/operation.ts";
import { hasOwnerKey } from "../../../desk/signing/owner-key.ts";
import { checkSignable, reviewRules, signRules } from "../../../desk/signing/sign-rules.ts";
import { report, signingDocument } from "../../../documents/rules.ts";
import { badInput } from "../../../domain/errors.ts";
import { terminalText } from "../../../terminal/render.ts";
import { action, examples, type Shown, say } from "../action.ts";
import { askNewSigner, askSigner, requireTerminal } from "../passphrase.ts";
import { showsReport } from "../report-command.ts";

async function sign(desk: Desk): Promise<Shown> {
  if (desk.venue.approval !== "signature")
    throw badInput(
      "NOT_LIVE",
      "Only a desk that sends real orders needs signed rules. This one reads them as they are.",
    );
  const review = await reviewRules(desk);
  const { files, signedAt, changes } = review;
  await checkSignable(desk, files);
  if (signedAt && changes.length === 0)
    return { json: { signed: true, changes }, text: () => `Nothing has changed since you signed at ${signedAt}.` };
  requireTerminal();
  say(terminalText(signingDocument(review), voiceOf(desk)));
  const signer = await ((await hasOwnerKey(desk.config)) ? askSigner(desk, "sign these rules") : askNewSigner(desk));
  await signRules(desk, signer, files);
  await desk.afterChange();
  return {
    json: { signed: true, changes },
    text: () => "Your rules are signed. Any edit stops buying until you sign again.",
  };
}

export function register(program: Command): void {
  const rules = program
    .command("rules")
    .description("show your caps, or sign them for a desk with real money")
    .addHelpText("after", examples("rules show", "rules sign"));
  showsReport(rules.command("show", { isDefault: true }), { ...report, examples: ["rules show"] });
  rules
    .command("sign")
    .description("read what changed in rules.md and the strategies, and sign it with your passphrase")
    .addHelpText("after", examples("rules sign"))
    .action(action(async ({ open }) => sign(await open())));
}
