import { ceilTo, Decimal, type DecimalText, dec, floorTo, type Numeric, tickOf } from "../money/decimal.ts";
import { formatMoney, formatPrice, formatShare } from "../money/format.ts";
import type { Maybe } from "../money/unknown.ts";
import type { Text } from "../words/phrase.ts";
import { phrase } from "../words/phrase.ts";
import { type Buy, buyOf } from "./buy.ts";
import type { Case, Finding, RuleCode } from "./finding.ts";
import { pass, veto } from "./finding.ts";
import { BUY_GATES, SELL_GATES } from "./gates.ts";
import { describeRoom, quantityWithin, roomsOf, tightestRoom } from "./room.ts";
import { VETOES } from "./vetoes.ts";

export type Decision = "APPROVE" | "APPROVE_WITH_CHANGES" | "VETO";

/** `quantity` and `stop` are the order after its changes. */
export interface Ruling {
  decision: Decision;
  findings: Finding[];
  quantity: DecimalText;
  stop: Maybe;
}

export function decisionOf(findings: Finding[]): Decision {
  if (findings.some(({ outcome }) => outcome === "veto")) return "VETO";
  return findings.some(({ outcome }) => outcome !== "warn") ? "APPROVE_WITH_CHANGES" : "APPROVE";
}

/** The other vetoes only say that one buy has no room, which need not stop the rest. */
export const stopsBasket = ({ outcome, code }: Finding): boolean =>
  outcome === "veto" && !["CASH_BUFFER", "CONCENTRATION", "QUANTITY_STEP", "COOLDOWN"].includes(code);

function shrink(buy: Buy): { quantity: Decimal; findings: Finding[] } {
  const asked = dec(buy.order.quantity);
  const limits: { code: RuleCode; fits: Decimal; why: () => Text }[] = [
    { code: "QUANTITY_STEP", fits: floorTo(asked, buy.step), why: () => phrase("rule.step", { step: buy.step }) },
    ...roomsOf(buy).map((room) => ({
      code: room.code,
      fits: quantityWithin(buy, room.amount),
      why: () => describeRoom(buy, room),
    })),
  ];
  const findings = limits
    .filter(({ fits }) => fits.lessThan(asked) || fits.isZero())
    .map(
      ({ code, fits, why }): Finding =>
        fits.isZero()
          ? { code, outcome: "veto", message: phrase("rule.none", { symbol: buy.order.symbol, why: why() }) }
          : {
              code,
              outcome: "shrink",
              message: phrase("rule.atMost", { fits: fits.toString(), asked: asked.toString(), why: why() }),
            },
    );
  return { quantity: Decimal.min(...limits.map(({ fits }) => fits)), findings };
}

/** Only the owner may think so small a buy worth its ticket. */
function tooSmall({ order, rules, entry, quote, account }: Buy, quantity: Decimal): Finding[] {
  if (order.byOwner || order.basket || !rules.minOrder || quantity.isZero()) return pass;
  const cost = quantity.times(entry).times(quote.rate);
  const money = (amount: Numeric): string => formatMoney(amount, account.currency);
  return cost.lessThan(rules.minOrder)
    ? veto("MIN_ORDER", phrase("rule.minOrder", { cost: money(cost), least: money(rules.minOrder) }))
    : pass;
}

/** The lowest stop that the cap allows under an entry. */
function deepestStop(entry: Numeric, stopLoss: DecimalText): Decimal {
  const level = dec(1).minus(stopLoss).times(entry);
  return ceilTo(level, tickOf(level));
}

/** A ladder's stop is deeper by design, and `LADDER_RISK` bounds it instead. */
function tighten({ order: { stop, ladder }, entry, caps }: Buy): { stop: Maybe; findings: Finding[] } {
  if (stop === null || ladder || dec(1).minus(caps.stopLoss).times(entry).lessThanOrEqualTo(stop))
    return { stop, findings: [] };
  const tightened = deepestStop(entry, caps.stopLoss);
  const tooDeep = phrase("rule.tooDeep", { stop: formatPrice(stop), depth: formatShare(caps.stopLoss) });
  const finding: Finding = tightened.lessThan(entry)
    ? {
        code: "STOP_TOO_DEEP",
        outcome: "tighten",
        message: phrase("rule.tightened", { tooDeep, stop: formatPrice(tightened) }),
      }
    : { code: "STOP_TOO_DEEP", outcome: "veto", message: phrase("rule.noNearerStop", { tooDeep }) };
  return { stop: tightened.toString(), findings: [finding] };
}

/** The rulebook. The screen, the live desk and the backtester all ask this one function. */
export function checkOrder(given: Case): Ruling {
  const { side, quantity, stop } = given.order;
  const gated = (side === "buy" ? BUY_GATES : SELL_GATES).flatMap((gate) => gate(given));
  if (side === "sell") return { decision: decisionOf(gated), findings: gated, quantity, stop };
  const buy = buyOf(given);
  if (!buy || buy.equity.lessThanOrEqualTo(0)) return { decision: "VETO", findings: gated, quantity, stop };
  const [shrunk, tightened] = [shrink(buy), tighten(buy)];
  const findings = [
    ...gated,
    ...VETOES.flatMap((rule) => rule(buy)),
    ...shrunk.findings,
    ...tooSmall(buy, shrunk.quantity),
    ...tightened.findings,
  ];
  return { decision: decisionOf(findings), findings, quantity: shrunk.quantity.toString(), stop: tightened.stop };
}

/** So that one tick between the ticket and its approval does not void it. */
const MARGIN = "0.98";

/**
 * The proposal's quantity, cut to 98% of the binding cap, which is named when it did the cutting. Null when the
 * account cannot be valued: `checkOrder` then says why.
 */
export function withinCaps(
  given: Case,
): { quantity: DecimalText; binding: { code: RuleCode; room(): Text } | null } | null {
  const buy = buyOf(given);
  if (!buy) return null;
  const wanted = floorTo(given.order.quantity, buy.step);
  const room = tightestRoom(buy);
  const fits = quantityWithin(buy, room.amount.times(MARGIN));
  return fits.lessThan(wanted) || fits.isZero()
    ? { quantity: fits.toString(), binding: { code: room.code, room: () => describeRoom(buy, room) } }
    : { quantity: wanted.toString(), binding: null };
}
