/** A US security's nine-character number, which brokers print where there is no ticker. */
export const isCusip = (symbol: string): boolean => /^[\dA-Z]\d\d[\dA-Z]{5}\d$/.test(symbol);

const isIsin = (symbol: string): boolean => /^[A-Z]{2}[\dA-Z]{9}\d$/.test(symbol);

export const isNumbered = (symbol: string): boolean => isCusip(symbol) || isIsin(symbol);

/** A symbol for something that has only a name: its start, and a check that tells apart names which start alike. */
export function symbolForName(name: string): string {
  const words = name
    .normalize("NFKC")
    .toUpperCase()
    .split(/[^\p{L}\p{N}]+/u)
    .filter(Boolean);
  const check = [...words.join(" ")].reduce((sum, letter) => (sum * 131 + letter.charCodeAt(0)) % 1_679_609, 7);
  const start = words
    .filter((word) => /^[A-Z\d]+$/.test(word))
    .join("-")
    .slice(0, 19)
    .replace(/-$/, "");
  return `${start || "FUND"}-${check.toString(36).toUpperCase().padStart(4, "0")}`;
}

/** The day on which an option expires, from its symbol, as in ACME240315C00200000. */
export function expiryOf(symbol: string): string | null {
  const [, year, month, day] = /(\d\d)(\d\d)(\d\d)[CP]\d{8}$/.exec(symbol) ?? [];
  return year ? `20${year}-${month}-${day}` : null;
}
