import type { MiddlewareHandler } from "hono";
import type { Desk } from "../../desk/desk.ts";
import { refused } from "../../domain/errors.ts";
import { phrase } from "../../domain/words/phrase.ts";
import type { Sessions } from "./owner/sessions.ts";
import { bearerOf, callerOf, type Tokens } from "./tokens.ts";

/** What a handler behind the gates is given: the desk, and whether its caller may cause a sync. */
export interface Admitted {
  Variables: { desk: Desk; mayAct: boolean };
}

const LOOPBACK = ["127.0.0.1", "localhost", "[::1]"];

/** Another site's page can reach loopback through the owner's browser, by its own name or by a rebound one. */
export const ownPagesOnly =
  (source: () => Promise<Desk>): MiddlewareHandler =>
  async ({ req }, next) => {
    const isTunnel = async (name: string): Promise<boolean> => (await source()).settings.serve.hosts.includes(name);
    const host = req.header("host")?.toLowerCase() ?? "";
    const name = host.replace(/:\d+$/, "");
    if (!LOOPBACK.includes(name) && !(await isTunnel(name)))
      throw refused("FOREIGN_HOST", "This server does not answer to that name. serve.hosts in desk.md admits one.");
    const origin = req.header("origin");
    if (origin !== undefined) {
      const page = URL.parse(origin);
      if (page?.host !== host && !(page && (await isTunnel(page.hostname))))
        throw refused("FOREIGN_ORIGIN", "This server answers no other site's pages.");
    }
    await next();
  };

/** Loopback is not exempt: a tunnel or a proxy connects from there too. A signed-in browser reads as a viewer. */
export const tokenHoldersOnly =
  (source: () => Promise<Desk>, tokens: Tokens, sessions: Sessions): MiddlewareHandler<Admitted> =>
  async (context, next) => {
    const token = bearerOf(context.req.header("authorization"));
    const caller = callerOf(tokens, token) ?? ((await sessions.rightsOf(source, token)) && "viewer");
    if (!caller)
      throw refused("NO_TOKEN", 'Send the token that "countersign serve" printed, as "Authorization: Bearer TOKEN".');
    if (caller === "viewer" && !["GET", "HEAD"].includes(context.req.method))
      throw refused("READ_ONLY", "This is the dashboard's token, which can only read.");
    context.set("desk", await source());
    context.set("mayAct", caller !== "viewer");
    await next();
  };

/** For a browser that has lately signed in with a passkey that is still in force. Neither token passes. */
export const signedInOnly =
  (source: () => Promise<Desk>, sessions: Sessions): MiddlewareHandler<Admitted> =>
  async (context, next) => {
    if ((await sessions.rightsOf(source, bearerOf(context.req.header("authorization")))) !== "acts")
      throw refused("NOT_SIGNED_IN", phrase("passkey.signIn"));
    context.set("desk", await source());
    context.set("mayAct", true);
    await next();
  };
