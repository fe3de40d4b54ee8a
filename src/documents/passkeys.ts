import type { ResultOf } from "../desk/operation.ts";
import type { passkeys, removePasskey } from "../desk/passkeys/passkeys.ts";
import { type Document, documentOf, nextStep, paragraph, tableOf, warningsOf } from "../domain/words/document.ts";
import { phrase } from "../domain/words/phrase.ts";

export const passkeysDocument = ({ passkeys: keys }: ResultOf<typeof passkeys>): Document => [
  keys.length === 0
    ? nextStep(phrase("passkey.none"), "passkey add")
    : tableOf(
        keys,
        [phrase("passkey.idLabel"), ({ id }) => id],
        [phrase("passkey.nameLabel"), ({ name }) => name],
        [phrase("passkey.originLabel"), ({ origin }) => origin],
        [phrase("passkey.addedLabel"), ({ addedAt }) => addedAt.slice(0, 10)],
      ),
];

export const removalDocument = ({ removed, lapsed }: ResultOf<typeof removePasskey>): Document =>
  documentOf(
    paragraph(phrase("passkey.removed", removed)),
    warningsOf([lapsed.length > 0 && phrase("passkey.lapsed", { ids: lapsed })]),
    nextStep(phrase("passkey.seeWhatItDid"), "log"),
    nextStep(phrase("passkey.endLink"), "serve --new-token"),
  );
