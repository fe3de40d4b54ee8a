import { hash, randomUUID } from "node:crypto";

const CLIENT_ID = "the-same-for-everyone";

/**
 * Robinhood's login, for the resource at `origin + path`. The owner consents at once unless `consents` is off. A refresh
 * token works once, and its use ends the access token that came with it.
 */
export function oauthServer(origin, path) {
  const resource = origin + path;
  const [codes, access, refresh] = [new Map(), new Set(), new Map()];
  const oauth = {
    consents: true,
    lifetime: 400_000,
    /** Every token ever given, to look for where none should be. */
    secrets: [],
    refreshes: { granted: 0, refused: 0 },
    /** Awaited before a refresh is answered. */
    beforeRefresh: async () => {},
    accepts: (header = "") => access.has(header.replace(/^Bearer /, "")),
    expire: () => access.clear(),
    revoke() {
      access.clear();
      refresh.clear();
    },
  };

  function issue() {
    const [access_token, refresh_token] = [`access-${randomUUID()}`, `refresh-${randomUUID()}`];
    access.add(access_token);
    refresh.set(refresh_token, access_token);
    oauth.secrets.push(access_token, refresh_token);
    return [200, { access_token, refresh_token, token_type: "Bearer", expires_in: oauth.lifetime, scope: "internal" }];
  }

  // It quotes what it was sent, so that a client which passes errors on is caught leaking.
  const invalid = (secret) => [400, { error: "invalid_grant", error_description: `${secret} is not valid` }];

  function authorize(asked) {
    const back = new URL(asked.redirect_uri);
    const isSound = asked.code_challenge_method === "S256" && asked.resource === resource && asked.scope === "internal";
    if (!isSound || asked.client_id !== CLIENT_ID || !["127.0.0.1", "localhost"].includes(back.hostname))
      return [400, { error: "invalid_request" }];
    const code = randomUUID();
    codes.set(code, asked);
    back.search = new URLSearchParams({
      state: asked.state,
      ...(oauth.consents ? { code } : { error: "access_denied" }),
    });
    return [302, {}, { location: back.href }];
  }

  async function token(form) {
    if (form.client_id !== CLIENT_ID || form.resource !== resource) return [400, { error: "invalid_request" }];
    if (form.grant_type === "authorization_code") {
      const asked = codes.get(form.code);
      codes.delete(form.code);
      const isProven = asked?.code_challenge === hash("sha256", form.code_verifier, "base64url");
      return isProven && asked.redirect_uri === form.redirect_uri ? issue() : invalid(form.code);
    }
    await oauth.beforeRefresh();
    access.delete(refresh.get(form.refresh_token));
    const isUnused = refresh.delete(form.refresh_token);
    oauth.refreshes[isUnused ? "granted" : "refused"]++;
    return isUnused ? issue() : invalid(form.refresh_token);
  }

  const routes = {
    [`/.well-known/oauth-protected-resource${path}`]: () => [
      200,
      { resource, authorization_servers: [resource], scopes_supported: ["internal"] },
    ],
    [`/.well-known/oauth-authorization-server${path}`]: () => [
      200,
      {
        issuer: resource,
        authorization_endpoint: `${origin}/oauth`,
        token_endpoint: `${origin}/oauth2/token/`,
        registration_endpoint: `${origin}/oauth/trading/register`,
        scopes_supported: ["internal"],
        response_types_supported: ["code"],
        grant_types_supported: ["authorization_code", "refresh_token"],
        code_challenge_methods_supported: ["S256"],
        token_endpoint_auth_methods_supported: ["none"],
      },
    ],
    "/oauth/trading/register": (_, body) => [
      201,
      { client_id: CLIENT_ID, client_name: "Robinhood Trading", redirect_uris: JSON.parse(body).redirect_uris },
    ],
    "/oauth": (url) => authorize(Object.fromEntries(url.searchParams)),
    "/oauth2/token/": (_, body) => token(Object.fromEntries(new URLSearchParams(body))),
  };

  /** Gives `[status, json, headers?]`. */
  oauth.answer = (url, body) => routes[url.pathname]?.(url, body) ?? [404, {}];
  return oauth;
}
