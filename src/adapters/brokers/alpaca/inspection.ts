import type { Inspection } from "../../../desk/ports/custodian.ts";
import { masked } from "../../../domain/orders/balances.ts";
import { phrase, sentences } from "../../../domain/words/phrase.ts";
import { idOf, isOtherAsset, readPositions } from "./account.ts";
import type { Client } from "./client.ts";
import * as replies from "./replies.ts";

/** It only reads: the account's settings are the owner's to change. */
export async function inspect(client: Client, account: replies.AccountRow, isLive: boolean): Promise<Inspection> {
  const settings = await client.get("/v2/account/configurations", replies.configuration).catch(() => null);
  const others = (await readPositions(client)).filter(({ symbol, asset_class }) => isOtherAsset(symbol, asset_class));
  const cautions = sentences(
    account.multiplier !== "1" && phrase("alpaca.mayBorrow"),
    !(settings?.no_shorting || account.shorting_enabled === false) && phrase("alpaca.mayShort"),
    settings?.fractional_trading === false && phrase("alpaca.noFractions"),
  );
  return {
    accountId: idOf(account),
    about: sentences(
      phrase("alpaca.account", { isLive, account: masked(idOf(account)) }),
      others.length > 0 && phrase("alpaca.otherAssets", { symbols: others.map(({ symbol }) => symbol) }),
    ),
    checks: [
      { name: "broker settings", status: cautions ? "warning" : "ok", detail: cautions || phrase("alpaca.cashOnly") },
    ],
  };
}
