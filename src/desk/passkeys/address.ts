import * as z from "zod";
import { badInput, refused } from "../../domain/errors.ts";
import { phrase } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";
import { readStateFile } from "../state-file.ts";
import { keysInForce, passkeyFile } from "./keyring.ts";

/** A passkey for localhost is tied to its port, which only the server knows. */
export const notePort = async (desk: Desk, port: number): Promise<void> =>
  desk.config.replace(await passkeyFile(desk, "port"), String(port));

/** The origin that a typed address stands for: by default the tunnel's, or else this machine's. */
export async function originOf(desk: Desk, typed: string | undefined): Promise<string> {
  const { hosts } = desk.settings.serve;
  const address = typed?.trim() || (hosts[0] ?? "localhost");
  const { hostname: host = "", port = "" } = URL.parse(address.includes("://") ? address : `https://${address}`) ?? {};
  if (!z.hostname().safeParse(host).success || z.ipv4().safeParse(host).success)
    throw badInput("BAD_INPUT", phrase("passkey.needsName", { address }));
  if (host !== "localhost") {
    if (!hosts.includes(host)) throw badInput("BAD_INPUT", phrase("passkey.notAdmitted", { host }));
    return new URL(`https://${host}:${port}`).origin;
  }
  const served = port || (await readStateFile(desk.config, await passkeyFile(desk, "port"), z.int()));
  if (!served) throw refused("NOT_SERVING", phrase("passkey.serveFirst"));
  return new URL(`http://localhost:${served}`).origin;
}

/** Where a ticket or a basket can be approved by passkey: through a tunnel that is still admitted, before all. */
export async function ticketLink(desk: Desk, id: string): Promise<string | null> {
  const origins = (await keysInForce(desk)).map(({ passkey }) => new URL(passkey.origin));
  const best =
    origins.findLast(({ hostname }) => desk.settings.serve.hosts.includes(hostname)) ??
    origins.findLast(({ hostname }) => hostname === "localhost");
  return best ? `${best.origin}/#/ticket/${id}` : null;
}
