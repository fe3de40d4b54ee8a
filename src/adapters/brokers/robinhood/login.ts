import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import {
  discoverOAuthServerInfo,
  exchangeAuthorization,
  registerClient,
  startAuthorization,
} from "@modelcontextprotocol/sdk/client/auth.js";
import { DeskError, failed } from "../../../domain/errors.ts";
import type { Text } from "../../../domain/words/phrase.ts";
import { phrase } from "../../../domain/words/phrase.ts";
import { oauthFetch as fetchFn, type Grants, requireSecure, tokensOf } from "./grant.ts";

const PATIENCE_MINUTES = 10;

/** The server's own words are left out, as they may hold a token. */
const orFail = <Result>(step: Text, work: Promise<Result>): Promise<Result> =>
  work.catch((error: unknown) => {
    if (error instanceof DeskError) throw error;
    throw failed("LOGIN_FAILED", phrase("robinhood.loginFailed", { step }));
  });

/** The code that the browser brings back. A request with another `state` is not ours, and changes nothing. */
function codeFrom(listener: Server, state: string): Promise<string> {
  return new Promise((resolve, reject) => {
    const late = failed("LOGIN_FAILED", phrase("robinhood.consentLate", { minutes: PATIENCE_MINUTES }));
    setTimeout(reject, PATIENCE_MINUTES * 60_000, late).unref();
    listener.on("request", (request, response) => {
      const query = new URLSearchParams(request.url?.split("?")[1]);
      const [ours, code] = [query.get("state") === state, query.get("code")];
      response.writeHead(ours ? 200 : 400, { "content-type": "text/plain; charset=utf-8", connection: "close" });
      response.end(ours ? "You can close this tab, and go back to the terminal." : "This is not the login under way.");
      if (ours && code) resolve(code);
      else if (ours) reject(failed("LOGIN_FAILED", phrase("robinhood.noConsent")));
    });
  });
}

/** Discovery, registration, PKCE and a loopback redirect. `visit` gets the address for the owner's browser. */
export async function logIn(grants: Grants, visit: (address: string) => void): Promise<void> {
  const resource = grants.server;
  const found = await orFail(phrase("robinhood.finding"), discoverOAuthServerInfo(resource, { fetchFn }));
  const { authorizationServerUrl: issuer, authorizationServerMetadata: metadata } = found;
  if (!metadata) throw failed("LOGIN_FAILED", phrase("robinhood.noLoginPage", { server: resource }));
  const scope = found.resourceMetadata?.scopes_supported?.join(" ") ?? "internal";
  const listener = createServer();
  await once(listener.listen(0, "127.0.0.1"), "listening");
  try {
    // A server that listens on a port has an address object.
    const redirect = `http://127.0.0.1:${(listener.address() as AddressInfo).port}/callback`;
    const clientMetadata = {
      client_name: "Countersign",
      redirect_uris: [redirect],
      token_endpoint_auth_method: "none",
      grant_types: ["authorization_code", "refresh_token"],
      response_types: ["code"],
    };
    const { client_id } = await orFail(
      phrase("robinhood.registering"),
      registerClient(issuer, { metadata, clientMetadata, scope, fetchFn }),
    );
    const shared = { metadata, clientInformation: { client_id }, resource };
    const state = randomUUID();
    const { authorizationUrl, codeVerifier } = await startAuthorization(issuer, {
      ...shared,
      redirectUrl: redirect,
      scope,
      state,
    });
    visit(requireSecure(authorizationUrl.href));
    const authorizationCode = await codeFrom(listener, state);
    const tokens = await orFail(
      phrase("robinhood.finishing"),
      exchangeAuthorization(issuer, { ...shared, authorizationCode, codeVerifier, redirectUri: redirect, fetchFn }),
    );
    if (!tokens.access_token) throw failed("LOGIN_FAILED", phrase("robinhood.emptyToken"));
    await grants.keep({ issuer, metadata, clientId: client_id, ...tokensOf(tokens) });
  } finally {
    listener.close();
    listener.closeAllConnections();
  }
}
