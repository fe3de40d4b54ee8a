import type { DeskOpened } from "../../domain/entry.ts";
import { badInput } from "../../domain/errors.ts";
import type { Settings } from "../../domain/settings/settings.ts";
import { phrase } from "../../domain/words/phrase.ts";

/** A desk holds one account in one base currency, so pretend and real money never mix. */
export function checkBinding({ broker, currency }: Settings, opened: DeskOpened | null): void {
  if (!opened || (opened.broker === broker.name && opened.currency === currency)) return;
  throw badInput(
    "WRONG_DESK",
    phrase("desk.rebound", {
      broker: broker.name,
      currency,
      openedBroker: opened.broker,
      openedCurrency: opened.currency,
    }),
  );
}
