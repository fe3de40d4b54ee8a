import type { Surroundings } from "../../../desk/ports/connection.ts";
import type { Dialogue, Login } from "../../../desk/ports/login.ts";
import { badInput, DeskError } from "../../../domain/errors.ts";
import { refuseAnotherAccount } from "../../../domain/orders/balances.ts";
import { phrase } from "../../../domain/words/phrase.ts";
import { loginStore } from "../../store/login-store.ts";
import { loginNeeded } from "../logins.ts";
import { checkedKeys, folderOf, type Keys, keysInEnvironment, savedKeys } from "./keys.ts";

export interface KeyLogin extends Login {
  keys(): Promise<Keys>;
}

/**
 * Each desk has its own keys, since one person may have several accounts. Saved ones come before the environment's,
 * which are the same for every desk. `accountOf` tries keys, and gives the id of the account that they open.
 */
export function keyLogin(
  { config, read }: Pick<Surroundings, "config" | "read">,
  host: string,
  isLive: boolean,
  accountOf: (keys: Keys) => Promise<string>,
): KeyLogin {
  const logins = loginStore(config);
  const nameOf = async (): Promise<string> =>
    `${folderOf(host)}/${encodeURIComponent((await read()).opened?.id ?? "")}.json`;

  async function keep(keys: Keys): Promise<void> {
    const accountId = await accountOf(keys);
    refuseAnotherAccount((await read()).orders.link?.accountId ?? accountId, accountId);
    await logins.keep(await nameOf(), JSON.stringify(keys));
  }

  async function keptFromEnvironment({ say, ask }: Dialogue): Promise<boolean> {
    const given = keysInEnvironment();
    if (!given) return false;
    say(phrase("alpaca.tryingEnvironment"));
    try {
      await keep(given);
      return true;
    } catch (error) {
      if (!ask || !(error instanceof DeskError) || !/^(?:LOGIN_NEEDED|WRONG_)/.test(error.code)) throw error;
      say(error.said);
      return false;
    }
  }

  return {
    async keys() {
      // A job under cron may not reach the keychain.
      const saved = await savedKeys(logins, await nameOf()).catch(
        (error: unknown) => keysInEnvironment() ?? Promise.reject(error),
      );
      const keys = saved ?? keysInEnvironment();
      if (keys) return keys;
      throw loginNeeded(phrase("alpaca.noKeys"));
    },
    async begin(dialogue) {
      const { say, ask } = dialogue;
      if (await keptFromEnvironment(dialogue)) return;
      if (!ask) throw badInput("NO_TERMINAL", phrase("alpaca.noTerminal"));
      say(phrase("alpaca.whereKeys", { isLive }));
      await keep(checkedKeys({ id: await ask(phrase("alpaca.askId")), secret: await ask(phrase("alpaca.askSecret")) }));
    },
    end: async () => ({
      loggedOut: await logins.forget(await nameOf()),
      advice: phrase("alpaca.revoke", { inEnvironment: Boolean(process.env.APCA_API_SECRET_KEY) }),
    }),
    async whereKept() {
      const name = await nameOf();
      return (await logins.read(name)) === null ? phrase("alpaca.inEnvironment") : logins.whereKept(name);
    },
  };
}
