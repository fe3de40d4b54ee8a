import * as z from "zod";
import { type Draft, JOURNAL_FORMAT } from "../../domain/entry.ts";
import { badInput } from "../../domain/errors.ts";
import { currencyField, nonNegativeDecimal, percent } from "../../domain/fields.ts";
import { OPENING_TIME } from "../../domain/ledger/entries.ts";
import { type Currency, isCurrency, unknownCurrency, wholeCents } from "../../domain/money/currency.ts";
import type { DecimalText } from "../../domain/money/decimal.ts";
import { withSetting } from "../../domain/settings/edit.ts";
import { withPlan } from "../../domain/settings/plan-rules.ts";
import { RULES_FILE, rulesSchema } from "../../domain/settings/rules.ts";
import { SETTINGS_FILE, venueField } from "../../domain/settings/settings.ts";
import type { Venue } from "../../domain/trading/venue.ts";
import { venueOf } from "../../domain/trading/venue.ts";
import { phrase } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";
import { JOURNAL_FILE } from "../journal/chain.ts";
import { openJournal } from "../journal/journal.ts";
import { parseInput } from "../operation.ts";
import { IGNORE_FILE, ignoredAtFirst, isPrivate } from "./git-ignore.ts";

const input = z.strictObject({
  broker: venueField.default("paper"),
  /** The broker's account with real money, where it has a paper one too. */
  live: z.boolean().optional(),
  cash: nonNegativeDecimal.optional(),
  currency: currencyField.default("USD"),
  /** How tickets are approved where they take a signature. It counts once the rules are signed. */
  approval: rulesSchema.shape.approval.unwrap().optional(),
  /** A plan among the templates' strategies, and its part of equity. */
  plan: z.string().optional(),
  share: percent.optional(),
  /** More keys of desk.md, such as `prices`. */
  settings: z.record(z.string(), z.string()).default({}),
});

const PAPER_CASH = "100000";
/** A plan is meant to be invested, and this much covers a fill's slippage. */
export const PLAN_CASH_BUFFER = "0.01";

const APPROVAL_NOTE = `# signature: only your passphrase, typed at a terminal, approves an order.
# session: so does the form that the desk draws in Claude Code, and anything that can answer it.`;

const withApproval = (rules: string, approval: string): string =>
  /^approval:/m.test(rules) ? rules : rules.replace("\n---", `\n${APPROVAL_NOTE}\napproval: ${approval}\n---`);

/** `live` means real money, so it is refused where the desk would send none. */
export function venueAsked(name: string, live = false): Venue {
  const venue = venueOf((live && venueOf(name).live) || name);
  if (live && venue.approval === "yes") throw badInput("BAD_INPUT", phrase("init.notLive", { broker: name }));
  return venue;
}

export interface NewDesk {
  broker: string;
  currency: Currency;
  cash: DecimalText;
  /** The owner's own files that were there already, and were left as they were. */
  kept: string[];
}

/** Makes a desk from `templates`, which maps each file's name to its text. It never overwrites a file. */
export async function initDesk(
  { dir, store, clock, newId, notify }: Pick<Desk, "dir" | "store" | "clock" | "newId" | "notify">,
  templates: Record<string, string>,
  given: z.input<typeof input>,
): Promise<NewDesk> {
  const { currency, settings, approval, ...asked } = parseInput(input, given);
  const venue = venueAsked(asked.broker, asked.live);
  const broker = venue.name;
  if (!isCurrency(currency)) throw unknownCurrency(currency);
  const cash = wholeCents(asked.cash ?? (venue.books === "desk" ? PAPER_CASH : "0"), currency);
  if (venue.books === "broker" && (cash !== "0" || currency !== (venue.currency ?? currency)))
    throw badInput("BAD_INPUT", phrase("init.cashIsBrokers", { broker, currency: venue.currency ?? currency }));
  if (approval && venue.approval === "yes") throw badInput("BAD_INPUT", phrase("init.approvalUnneeded"));
  const { [SETTINGS_FILE]: template = "", ...files } = templates;
  if (venue.approval === "signature")
    files[RULES_FILE] = withApproval(files[RULES_FILE] ?? "", approval ?? "signature");
  if (asked.share && !asked.plan) throw badInput("BAD_INPUT", phrase("plan.shareAlone"));
  if (asked.plan)
    files[RULES_FILE] = withPlan(
      files[RULES_FILE] ?? "",
      { strategy: asked.plan, share: asked.share },
      PLAN_CASH_BUFFER,
    );
  const timezone = clock.timeZone?.();
  const settingsText = Object.entries({
    "broker.name": broker,
    currency,
    ...(timezone && { timezone }),
    ...settings,
  }).reduce((text, [key, value]) => withSetting(text, key, value), template);

  return store.lock("init", async () => {
    if ((await store.stamp(SETTINGS_FILE)) || (await store.stamp(JOURNAL_FILE))) {
      throw badInput("DESK_EXISTS", phrase("desk.exists", { dir }));
    }
    const kept: string[] = [];
    for (const [name, text] of Object.entries(files)) {
      if (await store.stamp(name)) kept.push(name);
      else await store.replace(name, text);
    }
    await store.append(IGNORE_FILE, ignoredAtFirst(isPrivate(venue)));
    await store.replace(SETTINGS_FILE, settingsText);
    const opening: Draft[] =
      cash === "0"
        ? []
        : [
            {
              type: "deposit",
              amount: cash,
              currency,
              rate: "1",
              source: "owner",
              note: "Opening cash",
              effectiveAt: OPENING_TIME,
            },
          ];
    await openJournal(store, clock, notify).transact(() => [
      { type: "desk", format: JOURNAL_FORMAT, id: newId(), broker, currency },
      ...opening,
    ]);
    return { broker, currency, cash, kept };
  });
}
