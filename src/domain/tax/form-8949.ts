import { dec } from "../money/decimal.ts";
import type { Maybe } from "../money/unknown.ts";
import type { Day } from "../time.ts";
import type { TaxSale } from "./tax-sale.ts";

/** The form's own headings, which are in English for every reader. */
const COLUMNS = [
  "Part",
  "(a) Description of property",
  "(b) Date acquired",
  "(c) Date sold or disposed of",
  "(d) Proceeds",
  "(e) Cost or other basis",
  "(f) Code",
  "(g) Amount of adjustment",
  "(h) Gain or (loss)",
  "Account",
];

/** With no term, a sale belongs to neither part. */
type Row = Omit<TaxSale, "term"> & { term: TaxSale["term"] | null };

const PARTS = { short: "I", long: "II" };

/** Month first, as the form asks. Elsewhere that could be misread. */
const dateIn = ({ term }: Row, day: Day | null): string =>
  day && term ? `${day.slice(5, 7)}/${day.slice(8)}/${day.slice(0, 4)}` : (day ?? "");

const amount = (figure: Maybe): string => (figure === null ? "" : dec(figure).toFixed(2));

/** The headings, then Part I's short-term rows, then Part II's. What is unknown is left empty. */
export const form8949 = (sales: readonly Row[], asText: (text: string) => string): string[][] => [
  COLUMNS,
  ...[...sales.filter(({ term }) => term !== "long"), ...sales.filter(({ term }) => term === "long")].map((sale) => {
    const isWashed = sale.disallowed !== "0";
    return [
      sale.term ? PARTS[sale.term] : "",
      asText(`${sale.quantity} ${sale.kind ? "" : "sh. "}${sale.symbol}`),
      dateIn(sale, sale.acquired),
      dateIn(sale, sale.sold),
      amount(sale.proceeds),
      amount(sale.basis),
      isWashed ? "W" : "",
      isWashed ? amount(sale.disallowed) : "",
      amount(sale.gain),
      asText(sale.desk),
    ];
  }),
];
