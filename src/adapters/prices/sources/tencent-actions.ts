import { dec } from "../../../domain/money/decimal.ts";
import type { Day } from "../../../domain/time.ts";
import type { Series } from "./source.ts";

/** What Tencent writes beside an ex-date's bar: a payout, a change of shares, and a rights issue. */
export interface Remarks {
  FHcontent?: string;
  hgcgContent?: string;
  ggContent?: string;
}

export interface Actions extends Required<Pick<Series, "splits" | "dividends">> {
  /** Whether all of it was understood. */
  isWhole: boolean;
}

const CURRENCIES: Record<string, string> = {
  港元: "HKD",
  港币: "HKD",
  人民币: "CNY",
  美元: "USD",
  英镑: "GBP",
  欧元: "EUR",
};
const NAMED = Object.keys(CURRENCIES).join("|");
const NUMBER = "\\d+(?:\\.\\d+)?";

/** On the mainland, all is for ten shares: `10送3转2派5元` is five new shares and five yuan. */
function mainland(day: Day, text: string): Actions | null {
  const per = /^(\d+)股?[送转派配]/.exec(text)?.[1];
  if (!per) return null;
  const after = (word: string): string => new RegExp(`${word}(${NUMBER})`).exec(text)?.[1] ?? "0";
  const [bonus, cash] = [dec(after("送")).plus(after("转增?")), dec(after("派"))];
  return {
    splits: bonus.isZero() ? [] : [{ day, to: bonus.plus(per).toString(), from: per }],
    // It is paid on the shares held before the bonus, and a dividend here is for each share after it.
    dividends: cash.isZero()
      ? []
      : [{ day, amount: cash.dividedBy(bonus.plus(per)).toSignificantDigits(10).toString(), currency: "CNY" }],
    isWhole: !text.includes("配"),
  };
}

/** In Hong Kong, `末期息0.2人民币;相当于0.23港元;特别息1港元` is two payouts, the first given twice. */
function hongKongPayouts(day: Day, text: string): Omit<Actions, "splits"> {
  const amounts = text
    .split(/[;；](?!\s*相当于)/)
    .filter((payout) => payout.trim())
    .map((payout) => {
      const stated = payout.split("相当于").at(-1) ?? "";
      const found = new RegExp(`(${NUMBER})元?(${NAMED})|(${NAMED})(${NUMBER})(?![\\d.仙分])`).exec(stated);
      const [amount, name] = [found?.[1] ?? found?.[4], found?.[2] ?? found?.[3]];
      const per = /每(\d+)股/.exec(payout)?.[1] ?? 1;
      return amount && name ? { day, amount: dec(amount).dividedBy(per).toString(), currency: CURRENCIES[name] } : null;
    });
  return { dividends: amounts.filter((amount) => amount !== null), isWhole: !amounts.includes(null) };
}

export function readActions(day: Day, { FHcontent = "", hgcgContent = "", ggContent = "" }: Remarks): Actions {
  const paid = mainland(day, FHcontent) ?? { splits: [], ...hongKongPayouts(day, FHcontent) };
  const [, from, verb, count] = new RegExp(`(${NUMBER})股([拆合送])\\D{0,3}(${NUMBER})股`).exec(hgcgContent) ?? [];
  const changed = from && count ? [{ day, from, to: verb === "送" ? dec(from).plus(count).toString() : count }] : [];
  return {
    splits: [...paid.splits, ...changed],
    dividends: paid.dividends,
    isWhole: paid.isWhole && !ggContent && (!hgcgContent || changed.length > 0),
  };
}
