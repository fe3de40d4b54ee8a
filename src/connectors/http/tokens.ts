import { createHash, createHmac, randomBytes, timingSafeEqual } from "node:crypto";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { userFolder } from "../../adapters/user-folders.ts";
import type { Desk } from "../../desk/desk.ts";
import { badInput } from "../../domain/errors.ts";

/** `full` may start runs and keep the books. `viewer`, the dashboard's, may only look. */
export type Caller = "full" | "viewer";

export type Tokens = Record<Caller, string>;

const digest = (text: string): Buffer => createHash("sha256").update(text).digest();

function checked(token: string, place: string): string {
  if (/^[\w.~+/=-]{16,200}$/.test(token)) return token;
  throw badInput("BAD_TOKEN", `${place} must hold 16 to 200 letters, digits or any of -_.~+/=.`);
}

/** Kept outside the desk, and between starts, so that an open dashboard outlives a restart. */
async function keptToken(desk: Desk, renew: boolean): Promise<string> {
  const { opened } = await desk.journal.read();
  const file = join(userFolder("config"), "api-tokens", digest(opened?.id ?? desk.dir).toString("hex", 0, 16));
  if (renew || !existsSync(file)) {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    writeFileAtomic.sync(file, randomBytes(24).toString("base64url"), { mode: 0o600 });
  }
  return checked(readFileSync(file, "utf8").trim(), file);
}

export async function tokensFor(desk: Desk, renew: boolean): Promise<Tokens> {
  const given = process.env.COUNTERSIGN_API_TOKEN?.trim();
  if (given && renew) throw badInput("USAGE", "COUNTERSIGN_API_TOKEN names the token. Change it there, or unset it.");
  const full = given ? checked(given, "COUNTERSIGN_API_TOKEN") : await keptToken(desk, renew);
  return { full, viewer: createHmac("sha256", full).update("viewer").digest("base64url").slice(0, 32) };
}

export const bearerOf = (authorization = ""): string => /^Bearer +(\S+)$/i.exec(authorization)?.[1] ?? "";

export function callerOf(tokens: Tokens, token: string): Caller | null {
  const offered = digest(token);
  return (["full", "viewer"] as const).find((caller) => timingSafeEqual(offered, digest(tokens[caller]))) ?? null;
}
