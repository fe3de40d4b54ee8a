import { hash } from "node:crypto";
import type { AuthorizationServerMetadata, OAuthTokens } from "@modelcontextprotocol/sdk/shared/auth.js";
import { badInput, failed } from "../../../domain/errors.ts";
import type { Text } from "../../../domain/words/phrase.ts";
import { phrase } from "../../../domain/words/phrase.ts";
import type { Logins } from "../../store/login-store.ts";
import { isLoopback, loginNeeded } from "../logins.ts";

const LIVE_SERVER = "https://agent.robinhood.com/mcp/trading";
const RENEW_EARLY_MS = 60_000;
const DEADLINE_MS = 20_000;

/** One login. It is kept under its server's address, so no setting can send its tokens to another. */
export interface Grant {
  issuer: string;
  metadata: AuthorizationServerMetadata;
  clientId: string;
  accessToken: string;
  refreshToken: string | null;
  expiresAt: number | null;
}

export interface Grants {
  server: string;
  keep(grant: Grant): Promise<void>;
  /** Whether there was one to forget. */
  forget(): Promise<boolean>;
  whereKept(): Promise<Text>;
  /** A token that is good now. `refused` is one that the server has just turned down. */
  accessToken(refused?: string): Promise<string>;
}

export function requireSecure(address: string): string {
  const url = new URL(address);
  if (url.protocol === "https:" || (url.protocol === "http:" && isLoopback(url))) return address;
  throw badInput("INSECURE_ADDRESS", phrase("robinhood.insecure", { address }));
}

export const oauthFetch = async (url: string | URL, init?: RequestInit): Promise<Response> =>
  (await import("../../web/web-fetch.ts")).proxiedFetch(requireSecure(String(url)), {
    ...init,
    // A redirect would carry a token's request to an address that nothing has checked.
    redirect: init?.method === "POST" ? "error" : init?.redirect,
    signal: AbortSignal.timeout(DEADLINE_MS),
  });

export const tokensOf = (tokens: OAuthTokens): Pick<Grant, "accessToken" | "refreshToken" | "expiresAt"> => ({
  accessToken: tokens.access_token,
  refreshToken: tokens.refresh_token ?? null,
  expiresAt: tokens.expires_in === undefined ? null : Date.now() + tokens.expires_in * 1000,
});

/** No error here quotes the server or keeps its cause, as either may hold a token. */
async function renewed(server: string, grant: Grant): Promise<Grant> {
  const { issuer, metadata, clientId, refreshToken } = grant;
  if (!refreshToken) throw loginNeeded(phrase("robinhood.loginExpired"));
  const { refreshAuthorization } = await import("@modelcontextprotocol/sdk/client/auth.js");
  const tokens = await refreshAuthorization(issuer, {
    ...{ metadata, refreshToken, clientInformation: { client_id: clientId } },
    ...{ resource: server, fetchFn: oauthFetch },
  }).catch((error: unknown) => {
    if (/^(invalid_|unauthorized)/.test(Object(error).errorCode)) throw loginNeeded(phrase("robinhood.loginEnded"));
    throw failed("NO_NETWORK", phrase("robinhood.notRenewed"));
  });
  return { ...grant, ...tokensOf(tokens) };
}

export function grantsFor(logins: Logins, url = process.env.COUNTERSIGN_ROBINHOOD_URL || LIVE_SERVER): Grants {
  const server = requireSecure(url);
  const file = `robinhood/${hash("sha256", server).slice(0, 16)}.json`;
  const locked = <Result>(work: () => Promise<Result>): Promise<Result> => logins.lock(file, work);

  async function read(): Promise<Grant> {
    const text = await logins.read(file);
    if (text === null) throw loginNeeded(phrase("robinhood.loggedOut"));
    try {
      return JSON.parse(text);
    } catch {
      throw failed("LOGIN_NEEDED", phrase("login.damaged"));
    }
  }

  return {
    server,
    keep: (grant) => locked(() => logins.keep(file, JSON.stringify(grant))),
    forget: () => locked(() => logins.forget(file)),
    whereKept: () => logins.whereKept(file),
    async accessToken(refused) {
      const isGood = ({ accessToken, expiresAt }: Grant): boolean =>
        accessToken !== refused && (expiresAt === null || Date.now() < expiresAt - RENEW_EARLY_MS);
      const seen = await read();
      if (isGood(seen)) return seen.accessToken;
      // A refresh token works once. Whoever gets the lock second finds the first one's tokens, stored before any use.
      return locked(async () => {
        const current = await read();
        if (current.accessToken !== seen.accessToken) return current.accessToken;
        const grant = await renewed(server, current);
        await logins.renew(file, JSON.stringify(grant));
        return grant.accessToken;
      });
    },
  };
}
