import * as z from "zod";
import type { Passkey } from "../../domain/passkey.ts";
import type { Desk } from "../desk.ts";
import { isSignedByOwner, type Signer } from "../signing/owner-key.ts";
import { deskKeyOf } from "../signing/signed-rules.ts";
import { readStateFile } from "../state-file.ts";

export const passkeyShape = z.object({
  id: z.string(),
  name: z.string(),
  origin: z.string(),
  credentialId: z.string(),
  publicKey: z.string(),
});

const keyShape = z.object({
  passkey: passkeyShape,
  addedAt: z.string(),
  /** The owner's signature on it, where orders need one. */
  endorsement: z.string().nullable(),
  /** Once it is removed: the hashes of the approvals that were already acted on, whose stops stay good. */
  removed: z.object({ at: z.string(), approvals: z.array(z.string()) }).nullable(),
});

export type Key = z.output<typeof keyShape>;

/** Outside the desk, so that no line in a journal adds a passkey, and no old copy of one brings a passkey back. */
export const passkeyFile = async (desk: Desk, name: "keys" | "invitation" | "port"): Promise<string> =>
  `passkeys/${await deskKeyOf(desk)}-${name}.json`;

const storedKeys = async (desk: Desk): Promise<Key[]> =>
  (await readStateFile(desk.config, await passkeyFile(desk, "keys"), z.array(keyShape))) ?? [];

const endorsedText = async (desk: Desk, { id, name, origin, credentialId, publicKey }: Passkey): Promise<string> =>
  `Countersign passkey\n${JSON.stringify([await deskKeyOf(desk), id, name, origin, credentialId, publicKey])}`;

/** The keys that were properly enrolled, those since removed included. */
export async function enrolledKeys(desk: Desk): Promise<Key[]> {
  const keys = await storedKeys(desk);
  if (desk.venue.approval === "yes") return keys;
  const areEndorsed = await Promise.all(
    keys.map(async ({ passkey, endorsement }) =>
      isSignedByOwner(desk.config, await endorsedText(desk, passkey), endorsement ?? ""),
    ),
  );
  return keys.filter((_, index) => areEndorsed[index]);
}

export const keysInForce = async (desk: Desk): Promise<Key[]> =>
  (await enrolledKeys(desk)).filter(({ removed }) => !removed);

export const passkeysAt = async (desk: Desk, origin: string): Promise<Passkey[]> =>
  (await keysInForce(desk)).flatMap(({ passkey }) => (passkey.origin === origin ? passkey : []));

export const changeKeys = (desk: Desk, change: (keys: Key[]) => Key[]): Promise<void> =>
  desk.config.lock("passkeys", async () =>
    desk.config.replace(await passkeyFile(desk, "keys"), JSON.stringify(change(await storedKeys(desk)), null, 2)),
  );

/** The journal hears of it first, so that no passkey ever has power without a trace. */
export async function addKey(desk: Desk, passkey: Passkey, sign: Signer | null): Promise<void> {
  const endorsement = sign?.(await endorsedText(desk, passkey)) ?? null;
  await desk.journal.transact(() => [{ type: "passkey", change: "added", passkey }]);
  await changeKeys(desk, (keys) => [...keys, { passkey, addedAt: desk.clock.wall(), endorsement, removed: null }]);
}
