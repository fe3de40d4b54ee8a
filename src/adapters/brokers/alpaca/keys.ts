import { hash } from "node:crypto";
import * as z from "zod";
import { badInput, failed, refused } from "../../../domain/errors.ts";
import { phrase } from "../../../domain/words/phrase.ts";
import { type Logins, loginStore } from "../../store/login-store.ts";
import { secretStore } from "../../store/secret-store.ts";
import { userFolder } from "../../user-folders.ts";
import { isLoopback } from "../logins.ts";

export const PAPER_HOST = "https://paper-api.alpaca.markets";
export const LIVE_HOST = "https://api.alpaca.markets";
export const DATA_HOST = "https://data.alpaca.markets";

const key = z
  .string()
  .trim()
  .regex(/^[!-~]{1,200}$/);
const keysShape = z.object({ id: key, secret: key });

export type Keys = z.output<typeof keysShape>;

export const headersOf = ({ id, secret }: Keys): Record<string, string> => ({
  "APCA-API-KEY-ID": id,
  "APCA-API-SECRET-KEY": secret,
});

export function checkedKeys(given: Keys): Keys {
  const { data } = keysShape.safeParse(given);
  if (data) return data;
  throw badInput("BAD_INPUT", phrase("alpaca.malformedKeys"));
}

export function keysInEnvironment(): Keys | null {
  const { APCA_API_KEY_ID: id, APCA_API_SECRET_KEY: secret } = process.env;
  return id && secret ? checkedKeys({ id, secret }) : null;
}

/**
 * A plain yes approves an order on paper, so a paper desk must never reach real money. Only this machine can stand in
 * for Alpaca: any other host could be a way to the other account, and would be sent the keys.
 */
export function tradingHost(isLive: boolean, url?: string): string {
  const own = isLive ? LIVE_HOST : PAPER_HOST;
  // Alpaca's dashboard shows the address with its version.
  const host = url?.replace(/(?:\/v2)?\/*$/, "") ?? own;
  if (host === own || isLoopback(new URL(host))) return host;
  throw refused("WRONG_HOST", phrase("alpaca.wrongHost", { isLive, own, url: host }));
}

/** Alpaca begins a live key's id with AK, and a paper one's with PK. */
export function refuseLiveKeys({ id }: Keys): void {
  if (id.startsWith("AK")) throw refused("WRONG_KEYS", phrase("alpaca.liveKeysOnPaper"));
}

/** Keys are kept under their host's address, so that no setting can send them to another. */
export const folderOf = (host: string): string => `alpaca/${hash("sha256", host).slice(0, 16)}`;

export async function savedKeys(logins: Logins, name: string): Promise<Keys | null> {
  const text = await logins.read(name);
  try {
    return text === null ? null : keysShape.parse(JSON.parse(text));
  } catch {
    throw failed("LOGIN_NEEDED", phrase("login.damaged"));
  }
}

export const dataMirror = (): string | undefined => process.env.COUNTERSIGN_ALPACA_URL?.trim().replace(/\/+$/, "");

/** Where market data comes from, and with which keys. */
export interface DataAccess {
  host: string;
  keys(): Promise<Keys | null>;
}

/** Any desk may read market data with the keys in the environment, or with a paper login. A live one is never lent. */
export const SHARED_ACCESS: DataAccess = {
  host: DATA_HOST,
  async keys() {
    const given = keysInEnvironment();
    if (given) return given;
    const logins = loginStore(secretStore(userFolder("config")));
    const folder = folderOf(dataMirror() || PAPER_HOST);
    const name = (await logins.list(folder)).find((file) => file.endsWith(".json"));
    return name ? savedKeys(logins, `${folder}/${name}`) : null;
  },
};
