import * as z from "zod";
import { badInput, refused } from "../../domain/errors.ts";
import { percent, yesOrNo } from "../../domain/fields.ts";
import type { DecimalText } from "../../domain/money/decimal.ts";
import { Decimal, dec, floorTo } from "../../domain/money/decimal.ts";
import { formatShare } from "../../domain/money/format.ts";
import { total } from "../../domain/money/unknown.ts";
import { mandateFor } from "../../domain/orders/order-book.ts";
import { capsExceeded } from "../../domain/rulebook/meters.ts";
import { bundledPlan, withPlan } from "../../domain/settings/plan-rules.ts";
import { RULES_FILE } from "../../domain/settings/rules.ts";
import { distinct, phrase } from "../../domain/words/phrase.ts";
import type { AccountView } from "../account/read-account.ts";
import { lookAtAccount } from "../account/read-account.ts";
import { syncAccount } from "../account/sync-account.ts";
import { operation } from "../operation.ts";
import { latestClose, planKey, planStrategy } from "./kept-plan.ts";
import { plan, planStatusOf } from "./plan.ts";
import { accountForPlan } from "./rebalance.ts";

const ADOPTED = "my-holdings";

/** Holdings that a stop or a strategy watches stay ideas. */
function adopted({ account, state, rules }: AccountView): { text: string; share: DecimalText } {
  const held = account.holdings.filter(({ symbol }) => !mandateFor(state, symbol)?.stop);
  const worth = total(held.map(({ value }) => value));
  if (held.length === 0) throw badInput("NOT_HELD", phrase("plan.nothingToAdopt"));
  if (worth === null || account.equity === null) throw refused("NO_PRICE", phrase("plan.unvalued"));
  const lines = held.map(
    ({ symbol, value }) =>
      `  ${JSON.stringify(symbol)}: ${formatShare(floorTo(dec(value ?? 0).dividedBy(worth), "0.000001"), 4)}`,
  );
  const text = `---\nabout: What you held on ${account.day}, at the weights that it had.\nhold:\n${lines.join("\n")}\nrebalance: never # or year, quarter or month, to trade back to these weights\n---\n\nNew cash goes to whatever is furthest under its weight, and nothing is sold unless you ask.\n`;
  const most = dec(1).minus(rules.caps?.cashBuffer ?? 0);
  return { text, share: Decimal.min(most, floorTo(dec(worth).dividedBy(account.equity), "0.0001")).toString() };
}

export const setPlan = operation(
  {
    name: "set_plan",
    about:
      "Names the desk's plan and its share in rules.md, adopts today's holdings as one, or ends it. Nothing is traded.",
    access: "owner",
    changes: true,
    input: z.strictObject({
      strategy: z.string().trim().min(1).max(100).optional(),
      share: percent.optional(),
      adopt: yesOrNo.default(false),
      none: yesOrNo.default(false),
    }),
    output: plan.spec.output,
  },
  async (desk, asked) => {
    const { store } = desk;
    const view = await syncAccount(desk);
    const own = (await store.list("strategies")).map((file) => file.replace(/\.md$/, ""));
    const adoption = asked.adopt ? adopted(view) : null;
    const name = asked.strategy?.replace(/\.md$/, "") ?? (adoption ? ADOPTED : view.rules.plan?.strategy);
    if (!asked.none && !name) throw badInput("NO_PLAN", phrase("plan.none"));
    if (name && !/^[\p{L}\p{N}][\p{L}\p{N}_-]*$/u.test(name) && !own.includes(name))
      throw badInput("BAD_INPUT", phrase("plan.badName", { name }));
    if (adoption && name && own.includes(name))
      throw badInput("FILE_EXISTS", phrase("plan.exists", { file: `strategies/${name}.md` }));
    const share = asked.share ?? adoption?.share ?? view.rules.plan?.share;
    const chosen = asked.none || !name ? null : { strategy: name, share };
    // All is checked before anything is written.
    const rules = withPlan((await store.read(RULES_FILE)) ?? "", chosen);
    if (chosen && !own.includes(chosen.strategy))
      await store.replace(
        `strategies/${chosen.strategy}.md`,
        adoption?.text ?? bundledPlan(await desk.templates("plans"), chosen.strategy),
      );
    const strategy = chosen && (await planStrategy(desk, chosen.strategy));
    await store.replace(RULES_FILE, rules);
    if (adoption && strategy && share) {
      const settles = { plan: planKey(strategy, share), day: latestClose(desk, strategy.plan) };
      await desk.journal.transact(() => [{ type: "plan-settled", ...settles, afresh: true }]);
    }
    const now = await accountForPlan(desk, lookAtAccount);
    const status = await planStatusOf(desk, now);
    const cautions = [...(now.rules.problem ? [now.rules.problem] : []), ...capsExceeded(now.account, now.rules)];
    return { ...status, warnings: distinct([...status.warnings, ...cautions]) };
  },
);
