import { account } from "./chinese/account.ts";
import { alpaca } from "./chinese/alpaca.ts";
import { backtest } from "./chinese/backtest.ts";
import { books } from "./chinese/books.ts";
import { brief } from "./chinese/brief.ts";
import { brokers } from "./chinese/brokers.ts";
import { chat } from "./chinese/chat.ts";
import { committee } from "./chinese/committee.ts";
import { common } from "./chinese/common.ts";
import { doctor } from "./chinese/doctor.ts";
import { following } from "./chinese/following.ts";
import { imports } from "./chinese/imports.ts";
import { journal } from "./chinese/journal.ts";
import { market } from "./chinese/market.ts";
import { models } from "./chinese/models.ts";
import { orders } from "./chinese/orders.ts";
import { pages } from "./chinese/pages.ts";
import { passkeys } from "./chinese/passkeys.ts";
import { plans } from "./chinese/plans.ts";
import { reports } from "./chinese/reports.ts";
import { risk } from "./chinese/risk.ts";
import { rulebook } from "./chinese/rulebook.ts";
import { scorecard } from "./chinese/scorecard.ts";
import { settings } from "./chinese/settings.ts";
import { sources } from "./chinese/sources.ts";
import { strategy } from "./chinese/strategy.ts";
import { tax } from "./chinese/tax.ts";
import { terms } from "./chinese/terms.ts";
import { thesis } from "./chinese/thesis.ts";
import type { Catalogue } from "./phrase.ts";

export const CHINESE: Catalogue = {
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
