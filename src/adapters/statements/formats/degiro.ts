import { phrase } from "../../../domain/words/phrase.ts";
import { type Fields, IS_SWEEP, type Layout } from "../layout.ts";

/** The account's language words its rows: English, Dutch, German, French, Spanish, Italian, Portuguese, Czech or Polish. */
export const DEGIRO = {
  format: "degiro",
  broker: "DEGIRO",
  amounts: "net",
  paired: true,
  dateOrder: "dmy",
  kinds: [
    [/^unpaired$/, { reason: phrase("row.unpaired") }],
    [/^buy$/, "buy"],
    [/^sell$/, "sell"],
    [/^trade$/, "trade"],
    [/^exchange$/, "exchange"],
    [/^split$/, "split"],
    [/^stock dividend$/, "stockDividend"],
    [/^spinoff$/, "spinoff"],
    [/^rename$/, "rename"],
    [/^merger$/, "reorganisation"],
    [/^in$/, "in"],
    [/^out$/, "out"],
    [/sweep|flatex(degiro)? bank|geldrekening|geldkonto|cash account|cuenta de efectivo|compte espèces/i, IS_SWEEP],
    [/money market|geldmarktfonds|fonds monétaires|mercado monet|fondo comune|peněžního fondu/i, "interest"],
    [
      /capital (return|distribution)|return of capital|kapitaalsuitkering|kapitalrückzahlung|remboursement de capital|rendimiento de capital|devolución de capital/i,
      "capital",
    ],
    [
      /cash settlement|contante verrekening|barausgleich|barabrechnung|règlement en (espèces|numéraire)|liquidación en efectivo/i,
      "reorganisation",
    ],
    [
      /dividend(en)? ?(tax|belasting|steuer)|withholding|quellensteuer|bronbelasting|(imp\S+ts?|retenci\S+|ritenuta|impost[ao]|daň|podatek) .*d[iy][vw]idend/i,
      "withholding",
    ],
    [
      /fees?\b|kosten|gebühr|frais|cost[eio]s?\b|custo|comis|commiss|poplatek|opłata|handelsmodalit|stamp duty|transaction tax|transactiebelasting|transaktionssteuer|taxe|b\.t\.w/i,
      "fee",
    ],
    [/d[iy][vw]idend|distribution|ausschüttung/i, "dividend"],
    [/interes|int[ée]rêt|\brente\b|zins|juros|odsetki|úrok|coupon|lending/i, "interest"],
    [/courtesy|rebate|promot|welkomst|rabat|neukunden/i, "other"],
    [
      /deposit|storting|einzahlung|auszahlung|withdrawal|reserv|prenotazione|dépôt|versement|retrait|^ingreso( sofort)?$|^retirada$|depósito|^levantamento$|prelievo flatex|^prelievo$|vklad|výběr|wpłata|depozyt|wypłata/i,
      "transfer",
    ],
  ],
} satisfies Partial<Layout>;

export const DATE = "date datum fecha data";
export const TIME = "time tijd uhrzeit heure hora ora čas czas";
export const PRODUCT = "product produkt produit producto prodotto produto";

const isCurrency = (cell: string): boolean => /^(?!nan)[a-z]{3}\.?$/i.test(cell);

/** An amount and its currency share a heading, in either order or in one cell. Newer files have the currency in the heading. */
export function moneyUnder(
  pattern: RegExp,
  cell: (names: string) => string,
  header: string[],
): [amount: string, currency: string] {
  const name = header.find((each) => pattern.test(each) && !each.endsWith("2")) ?? "";
  const parts = [...cell(name).split(/(?<=^[A-Z]{3})\s+/), cell(`${name}2`)];
  const currency = parts.find(isCurrency)?.slice(0, 3) ?? /(eur|gbp|usd|chf|sek|nok|dkk|pln|czk|huf)$/.exec(name)?.[1];
  return [parts.find((part) => part !== "" && !isCurrency(part)) ?? "", currency?.toUpperCase() ?? ""];
}

/** A long id may be cut short or wrapped, and some files have it one column to the right. */
export function orderOf(cell: (names: string) => string, header: string[]): Fields {
  const name = header.find((each) => /^(order|id|identyfikator)/.test(each)) ?? "";
  return { id: (cell(name) || cell(`${name}2`)).slice(0, 8) };
}
