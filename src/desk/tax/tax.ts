import * as z from "zod";
import { badInput, causeOf, refused } from "../../domain/errors.ts";
import { wholeNumber } from "../../domain/fields.ts";
import { aFew } from "../../domain/ledger/cautions.ts";
import { toCents } from "../../domain/money/currency.ts";
import { dec, sum } from "../../domain/money/decimal.ts";
import { formatMoney } from "../../domain/money/format.ts";
import { type Maybe, total } from "../../domain/money/unknown.ts";
import { taxCautions } from "../../domain/tax/cautions.ts";
import { incomeIn } from "../../domain/tax/income.ts";
import { TaxBooks } from "../../domain/tax/tax-books.ts";
import type { TaxSale } from "../../domain/tax/tax-sale.ts";
import { estimateTax, hasUsRules, taxYearOf } from "../../domain/tax/tax-year.ts";
import { clearOf, type TaxLot } from "../../domain/tax/wash-sales.ts";
import { phrase, type Text } from "../../domain/words/phrase.ts";
import { lookAtAccount } from "../account/read-account.ts";
import { ownersToday } from "../books/dates.ts";
import type { Desk } from "../desk.ts";
import { householdInput, householdWarnings, membersOf } from "../household/members.ts";
import { operation } from "../operation.ts";
import { maybeDecimal } from "../shapes.ts";
import { harvestsIn } from "./harvests.ts";
import { taxAccountOf } from "./tax-account.ts";

/** The rest of the household, whose purchases bear on one desk's losses too. */
async function othersOf(desk: Desk): Promise<{ others: Desk[]; warnings: Text[] }> {
  try {
    return { others: hasUsRules(desk.settings) ? await desk.household() : [], warnings: [] };
  } catch (error) {
    return { others: [], warnings: [phrase("wash.unchecked", { cause: causeOf(error) })] };
  }
}

const rows = z.array(z.looseObject({}));

export const tax = operation(
  {
    name: "tax",
    about:
      "What do I owe? A tax year's gains, dividends, interest and withholding, US wash sales, and losses that could be harvested now. No tax advice.",
    access: "read",
    syncFirst: true,
    input: householdInput.extend({ year: wholeNumber(1970, 2999).optional() }),
    output: z.looseObject({
      year: z.number(),
      shortTerm: maybeDecimal,
      longTerm: maybeDecimal,
      disallowed: maybeDecimal,
      dividends: maybeDecimal,
      interest: maybeDecimal,
      sales: rows,
      harvest: rows,
    }),
  },
  async (desk, asked) => {
    const { settings } = desk;
    const { currency } = settings;
    const [today, isUs] = [ownersToday(desk), hasUsRules(settings)];
    const year = taxYearOf(settings, today, asked.year);
    if (year.from > today) throw badInput("BAD_INPUT", phrase("tax.notBegun", { ...year }));
    if (settings.tax.us && !isUs) throw refused("CURRENCY_MISMATCH", phrase("tax.needsDollars", { currency }));
    const members = await membersOf(desk, asked.household);
    const { others, warnings } = asked.household ? { others: [], warnings: [] } : await othersOf(desk);
    const everyone = await Promise.all([...members, ...others].map((member) => taxAccountOf(member, desk)));
    const accounts = everyone.slice(0, members.length);
    const books = new TaxBooks(accounts, currency);
    const wider = others.length > 0 ? new TaxBooks(everyone, currency) : books;

    const inYear = ({ sales }: TaxBooks): TaxSale[] =>
      sales.filter(
        ({ sold, desk }) => sold >= year.from && sold <= year.to && accounts.some(({ name }) => name === desk),
      );
    const disallowedIn = (sales: TaxSale[]): string => sum(sales.map(({ disallowed }) => disallowed)).toString();
    const sales = inYear(books);
    const isTermUnknown = sales.some(({ basis, acquired }) => basis === null && acquired === null);
    const gainOf = (term: TaxSale["term"]): Maybe =>
      isTermUnknown ? null : total(sales.filter((sale) => sale.term === term).map(({ gain }) => gain));
    const [shortTerm, longTerm] = [gainOf("short"), gainOf("long")];
    const [disallowed, withOthers] = [disallowedIn(sales), wider === books ? null : disallowedIn(inYear(wider))];
    if (withOthers !== null && withOthers !== disallowed)
      warnings.push(phrase("tax.washedElsewhere", { amount: formatMoney(withOthers, currency) }));

    const isOpen = isUs && today <= year.to;
    const views = isOpen ? await Promise.all(members.map((member) => lookAtAccount(member))) : [];
    const harvests = members
      .flatMap((member, index) =>
        views[index] && accounts[index] ? harvestsIn(member, views[index], wider, accounts[index]) : [],
      )
      .sort((a, b) => dec(b.loss).comparedTo(a.loss));
    const taxed = accounts.filter(({ isTaxed }) => isTaxed);
    const cautions = accounts.map((account) => taxCautions(account, sales, year, isUs));
    const unpriced = views.flatMap(({ valuation }) =>
      valuation.positions.filter(({ valuedAt, stale }) => !valuedAt || stale),
    );
    if (unpriced.length > 0)
      warnings.push(phrase("tax.unpriced", { symbols: aFew(unpriced.map(({ symbol }) => symbol)) }));
    return {
      ...year,
      currency,
      /** With no US rules there are no terms and no wash sales, and those fields are null. */
      usRules: isUs,
      desks: accounts.map(({ name, isSheltered }) => ({ name, sheltered: isSheltered })),
      gain: total([shortTerm, longTerm]),
      shortTerm: isUs ? shortTerm : null,
      longTerm: isUs ? longTerm : null,
      disallowed: isUs ? disallowed : null,
      estimate: isUs && shortTerm && longTerm && taxed.length > 0 ? estimateTax(settings, shortTerm, longTerm) : null,
      ...incomeIn(
        taxed.flatMap(({ entries }) => entries),
        year,
        currency,
      ),
      sales: sales.map((sale) => (isUs ? sale : { ...sale, term: null })),
      /** Today's lots that carry a washed loss, and where their holding period starts. */
      adjusted: taxed.flatMap((account) =>
        Object.values(books.positionsOf(account)).flatMap(({ symbol, lots }) =>
          lots.flatMap(({ day: acquired, quantity, baseCost, since }: TaxLot) => {
            const basis = since && baseCost && toCents(baseCost, currency).toString();
            return since ? { desk: account.name, symbol, acquired, quantity, basis: basis ?? null, since } : [];
          }),
        ),
      ),
      harvest: harvests.filter(({ clearOn }) => !clearOn),
      harvestLater: harvests.filter(({ clearOn }) => clearOn),
      /** What was lately sold at a loss, and the first day on which buying it washes none. */
      avoid: Object.entries(
        Object.fromEntries(
          wider
            .openLosses(today)
            .filter(({ day }) => day >= year.from && day <= year.to)
            .map(({ sold, day }) => [sold.symbol, clearOf(day)]),
        ),
      ).map(([symbol, clearOn]) => ({ symbol, clearOn })),
      warnings: [...cautions.flat(), ...warnings, ...householdWarnings(members, [], "tax")],
    };
  },
);
