import { account } from "./english/account.ts";
import { alpaca } from "./english/alpaca.ts";
import { backtest } from "./english/backtest.ts";
import { books } from "./english/books.ts";
import { brief } from "./english/brief.ts";
import { brokers } from "./english/brokers.ts";
import { chat } from "./english/chat.ts";
import { committee } from "./english/committee.ts";
import { common } from "./english/common.ts";
import { doctor } from "./english/doctor.ts";
import { following } from "./english/following.ts";
import { imports } from "./english/imports.ts";
import { journal } from "./english/journal.ts";
import { market } from "./english/market.ts";
import { models } from "./english/models.ts";
import { orders } from "./english/orders.ts";
import { pages } from "./english/pages.ts";
import { passkeys } from "./english/passkeys.ts";
import { plans } from "./english/plans.ts";
import { reports } from "./english/reports.ts";
import { risk } from "./english/risk.ts";
import { rulebook } from "./english/rulebook.ts";
import { scorecard } from "./english/scorecard.ts";
import { settings } from "./english/settings.ts";
import { sources } from "./english/sources.ts";
import { strategy } from "./english/strategy.ts";
import { tax } from "./english/tax.ts";
import { terms } from "./english/terms.ts";
import { thesis } from "./english/thesis.ts";

const areas = {
  // With no prototype it is kept as a table, and is filled in a third of the time.
  __proto__: null,
  ...account,
  ...alpaca,
  ...following,
  ...backtest,
  ...books,
  ...brief,
  ...brokers,
  ...chat,
  ...committee,
  ...common,
  ...doctor,
  ...imports,
  ...journal,
  ...market,
  ...models,
  ...orders,
  ...passkeys,
  ...pages,
  ...reports,
  ...plans,
  ...risk,
  ...rulebook,
  ...scorecard,
  ...settings,
  ...sources,
  ...strategy,
  ...tax,
  ...terms,
  ...thesis,
};

/** Every sentence of ours, by its code, as ICU messages. `<run>sync</run>` is a command to type. */
export const ENGLISH: Omit<typeof areas, "__proto__"> = areas;
