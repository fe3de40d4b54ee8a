import { type Currency, toCents } from "../money/currency.ts";
import { Decimal, type DecimalText } from "../money/decimal.ts";
import type { Settings } from "../settings/settings.ts";
import { addDays, type Day } from "../time.ts";

type Taxed = Pick<Settings, "currency" | "tax">;

/** Where a person's tax year is not the calendar's, by the currency that they keep books in. */
const YEAR_STARTS: Record<Currency, string> = {
  AUD: "07-01",
  GBP: "04-06",
  HKD: "04-01",
  INR: "04-01",
  NZD: "04-01",
  ZAR: "03-01",
};

/** The US federal rates of a middling income. */
const USUAL_RATES = { shortTermRate: "0.24", longTermRate: "0.15" };

/** Only US rules are known, and they are reckoned in dollars. */
export const hasUsRules = ({ currency, tax }: Taxed): boolean => currency === "USD" && tax.us !== false;

export interface TaxYear {
  /** The year that it begins in. */
  year: number;
  from: Day;
  to: Day;
}

/** The year asked for, or the one that `today` is in. */
export function taxYearOf(settings: Taxed, today: Day, asked?: number): TaxYear {
  const starts = settings.tax.yearStarts ?? YEAR_STARTS[settings.currency] ?? "01-01";
  const year = asked ?? Number(today.slice(0, 4)) - (today.slice(5) < starts ? 1 : 0);
  return { year, from: `${year}-${starts}`, to: addDays(`${year + 1}-${starts}`, -1) };
}

/** The first day on which a sale is long-term: more than a year after the holding period began. */
export const longTermFrom = (since: Day): Day =>
  addDays(`${Number(since.slice(0, 4)) + 1}${since.slice(4).replace("02-29", "02-28")}`, 1);

export interface TaxEstimate {
  amount: DecimalText;
  shortTermRate: DecimalText;
  longTermRate: DecimalText;
}

/** The tax on some gains at the desk's rates, if it has any. A loss of one term comes off the other's gain. */
export function estimateTax(settings: Taxed, shortTerm: DecimalText, longTerm: DecimalText): TaxEstimate | null {
  const usual = hasUsRules(settings) ? USUAL_RATES : null;
  const {
    shortTermRate = usual?.shortTermRate ?? settings.tax.longTermRate,
    longTermRate = usual?.longTermRate ?? shortTermRate,
  } = settings.tax;
  if (!shortTermRate || !longTermRate || settings.tax.sheltered) return null;
  const taxed = (own: DecimalText, other: DecimalText): Decimal => Decimal.max(0, Decimal.min(0, other).plus(own));
  const amount = taxed(shortTerm, longTerm).times(shortTermRate).plus(taxed(longTerm, shortTerm).times(longTermRate));
  return { amount: toCents(amount, settings.currency).toString(), shortTermRate, longTermRate };
}
