import { groupsOf } from "../../domain/groups.ts";
import { averageCost } from "../../domain/ledger/lots.ts";
import { type DecimalText, dec, sum } from "../../domain/money/decimal.ts";
import { minus, shareOf, total } from "../../domain/money/unknown.ts";
import type { Status } from "../account/status-of.ts";
import type { Desk } from "../desk.ts";
import { householdWarnings } from "./members.ts";

type Held = Status["positions"][number] & { desk: string };

/** One row for a symbol that several desks hold. It has a stop only if all its shares have that one. */
function heldByAll(first: Held, parts: Held[], equity: Status["equity"]): Status["positions"][number] {
  const added = (
    field: "value" | "valueAfterFee" | "baseCost" | "baseValue" | "unrealizedGain" | "currencyGain",
  ): Status["equity"] => total(parts.map((part) => part[field]));
  const quantity = sum(parts.map((part) => part.quantity)).toString();
  const costBasis = sum(parts.map((part) => part.costBasis)).toString();
  const isAlike = parts.every(({ stop, protection }) => stop === first.stop && protection === first.protection);
  return {
    ...first,
    broker: parts.map(({ desk }) => desk).join(", "),
    quantity,
    costBasis,
    averageCost: dec(averageCost({ quantity, cost: costBasis, baseCost: null }))
      .dividedBy(first.instrument?.multiplier ?? 1)
      .toString(),
    value: added("value"),
    valueAfterFee: added("valueAfterFee"),
    baseCost: added("baseCost"),
    baseValue: added("baseValue"),
    unrealizedGain: added("unrealizedGain"),
    currencyGain: added("currencyGain"),
    weight: first.watchOnly ? null : shareOf(added("baseValue"), equity),
    stop: isAlike ? first.stop : null,
    protection: isAlike
      ? first.protection
      : parts.some(({ protection }) => protection === "unprotected")
        ? "unprotected"
        : "mixed",
    strategy: [...new Set(parts.flatMap(({ strategy }) => strategy ?? []))].join(", ") || null,
  };
}

/** The status of each of `desks`, in their order, as one. Tickets, orders and halts stay those of the first. */
export function statusOfAll(desks: [Desk, ...Desk[]], each: Status[]): Status {
  const [own] = each;
  if (!own) throw new Error("A household has its own desk.");
  const added = (
    field: "equity" | "cashValue" | "dayGain" | "realizedGain" | "realizedCurrencyGain" | "unrealizedGain",
  ): Status["equity"] => total(each.map((status) => status[field]));
  const [equity, dayGain] = [added("equity"), added("dayGain")];
  const held = each.flatMap(({ positions }, index) =>
    positions.map((position): Held => ({ ...position, desk: desks[index]?.name ?? "" })),
  );
  // Two desks may give one name to different things, such as gold by the gram and by the ounce.
  const alike = ({ symbol, currency, price, watchOnly, quantity }: Held): string =>
    [symbol, currency, price, watchOnly, quantity.startsWith("-")].join(" ");
  const balances = groupsOf(
    each.flatMap(({ cash }) => Object.entries(cash)),
    ([currency]) => currency,
  ).map(([currency, parts]): [string, DecimalText] => [currency, sum(parts.map(([, amount]) => amount)).toString()]);
  const counts = each.map(({ warnings, halted }) => warnings.length + Number(halted !== null));
  return {
    ...own,
    desks: each.map(({ broker, equity }, index) => ({ name: desks[index]?.name ?? "", broker, equity })),
    equity,
    cash: Object.fromEntries(balances),
    cashValue: added("cashValue"),
    dayGain,
    dayChange: shareOf(dayGain, minus(equity, dayGain)),
    realizedGain: added("realizedGain"),
    realizedCurrencyGain: added("realizedCurrencyGain"),
    unrealizedGain: added("unrealizedGain"),
    positions: groupsOf(held, alike).flatMap(([, parts]) => (parts[0] ? heldByAll(parts[0], parts, equity) : [])),
    targets: [],
    unprotected: [...new Set(each.flatMap(({ unprotected }) => unprotected))],
    warnings: [...own.warnings, ...householdWarnings(desks, counts, "status")],
  };
}
