import * as z from "zod";
import type { Draft } from "../../domain/entry.ts";
import { badInput, causeOf } from "../../domain/errors.ts";
import type { Passkey } from "../../domain/passkey.ts";
import { phrase } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";
import { operation } from "../operation.ts";
import { syncOrders, withOrderLock } from "../orders/order-loop.ts";
import { idField } from "../shapes.ts";
import { hashOf } from "./assertion.ts";
import { changeKeys, keysInForce } from "./keyring.ts";

const output = z.looseObject({
  passkeys: z.array(z.object({ id: z.string(), name: z.string(), origin: z.string(), addedAt: z.string() })),
});

export const passkeys = operation(
  {
    name: "passkeys",
    about: "The passkeys that can approve a ticket, and the address at which each works.",
    access: "read",
    input: z.strictObject({}),
    output,
  },
  async (desk) => ({
    passkeys: (await keysInForce(desk)).map(({ passkey: { id, name, origin }, addedAt }) => ({
      id,
      name,
      origin,
      addedAt,
    })),
  }),
);

async function passkeyNamed(desk: Desk, word: string): Promise<Passkey> {
  const [found, ...others] = (await keysInForce(desk)).flatMap(({ passkey }) =>
    (word.length >= 4 && passkey.id.startsWith(word)) || passkey.name.toLowerCase() === word ? passkey : [],
  );
  if (found && others.length === 0) return found;
  throw badInput("UNKNOWN_PASSKEY", phrase(found ? "passkey.ambiguous" : "passkey.unknown", { id: word }));
}

/** Gives the ids of the tickets that it had approved and that still waited to be sent. They never will be. */
async function endPower(desk: Desk, passkey: Passkey): Promise<string[]> {
  const approved = Object.values((await desk.journal.read()).orders.tickets).flatMap(({ ticket, status, consent }) =>
    consent?.method === "passkey" && consent.assertion.credentialId === passkey.credentialId
      ? { id: ticket.id, status, hash: hashOf(ticket.id, consent.assertion) }
      : [],
  );
  const approvals = approved.flatMap(({ status, hash }) => (status === "used" ? hash : []));
  const removed = { at: desk.clock.wall(), approvals };
  await changeKeys(desk, (keys) =>
    keys.map((key) => (key.passkey.credentialId === passkey.credentialId && !key.removed ? { ...key, removed } : key)),
  );
  const lapsed = approved.flatMap(({ id, status }) => (status === "approved" ? id : []));
  const reason = phrase("passkey.wasRemoved");
  await desk.journal.transact(() => [
    { type: "passkey", change: "removed", passkey },
    ...lapsed.map((ticketId): Draft => ({ type: "ticket-closed", ticketId, ending: "lapsed", reason })),
  ]);
  return lapsed;
}

export const removePasskey = operation(
  {
    name: "remove_passkey",
    about: "Ends a passkey's power. What it approved and is not yet sent lapses, and stops stay.",
    access: "owner",
    changes: true,
    input: z.strictObject({ id: idField }),
    output,
  },
  async (desk, { id }) => {
    const passkey = await passkeyNamed(desk, id);
    const lapsed = await withOrderLock(desk, () => endPower(desk, passkey));
    // An exit that waited may have had its holding's stop taken down.
    if (lapsed.length > 0)
      await syncOrders(desk).catch((error: unknown) =>
        desk.notify(phrase("passkey.notSynced", { cause: causeOf(error) })),
      );
    return { removed: { id: passkey.id, name: passkey.name }, lapsed, ...(await passkeys(desk, {})) };
  },
);
