import { symbolField } from "../fields.ts";

/** What one line of a watchlist names. With `isUnclear`, it may have been meant to name something else or more. */
export interface Reading {
  symbols: string[];
  isUnclear?: boolean;
  /** The first word of a list item, where that can be no symbol. */
  wrong?: string;
}

/** How charting sites name an exchange, and the suffix that it has here. */
const EXCHANGES = new Map(
  Object.entries({
    "": "NASDAQ NYSE AMEX ARCA NYSEARCA NYSEAMERICAN BATS CBOE OTC OTCMKTS",
    ".L": "LSE LON",
    ".TO": "TSX",
    ".AX": "ASX",
    ".HK": "HKEX HKG",
    ".SS": "SSE SHA",
    ".SZ": "SZSE SHE",
    ".T": "TYO",
    ".DE": "XETR ETR",
    ".PA": "EPA",
    ".AS": "AMS",
  }).flatMap(([suffix, names]) => names.split(" ").map((name) => [name, suffix] as const)),
);

const EXCHANGE = `(${[...EXCHANGES.keys()].join("|")})`;
const WITH_EXCHANGE = new RegExp(`\\b${EXCHANGE}: ?([\\w.-]+)|\\b([\\w.-]+):${EXCHANGE}\\b`, "gi");

function withoutExchange(_: string, before?: string, after?: string, symbolFirst?: string, last?: string): string {
  const [symbol = "", suffix] = [after ?? symbolFirst, EXCHANGES.get((before ?? last ?? "").toUpperCase())];
  return `${suffix === ".HK" ? symbol.padStart(4, "0") : symbol}${suffix}`.toUpperCase();
}

const BULLET = /^(?:[•·▪◦‣●○–—*+|-]\s*|\[[ xX]?\]\s*|\d{1,3}(?:、|[.)]\s+))+/;
const COMMENT = /^(?:#|\/\/|;|%%)/;
const NOTE = /\s+(?:[-–—=]+|->|#|\/\/|@)(?:\s|$)|\s#|[:\t|–—]/;
const BETWEEN = /\s*[,;、]\s*(?:and\s+)?|\s+(?:and|&|\/|\+)\s+/;

const bare = (word: string): string => word.replace(/^["'$]+|["'.!?]+$/g, "");

/** A bare number may be a price or a code that lacks its exchange. */
const symbolIn = (word: string): string | null =>
  /^\$?[\d.]+$/.test(word) ? null : (symbolField.safeParse(bare(word)).data ?? null);

const isUpper = (word: string): boolean => word === word.toUpperCase() && symbolIn(word) !== null;

/** `aapl` is a symbol, but `Apple` and `microsoft` are names. */
const isLower = (word: string): boolean =>
  word === word.toLowerCase() && !/[a-z]{6}/.test(word) && symbolIn(word) !== null;

const piecesOf = (text: string): string[][] =>
  text.split(BETWEEN).flatMap((piece) => (piece.trim() ? [piece.trim().split(/\s+/)] : []));

/** The symbols, if `text` is nothing but symbols in capitals. */
function onlySymbols(text: string): string[] | null {
  const pieces = piecesOf(text);
  const isList = pieces.length > 0 && pieces.every(([word = "", more]) => !more && isUpper(word));
  return isList ? pieces.flatMap(([word = ""]) => symbolIn(word) ?? []) : null;
}

/** Symbols follow one another until the first word that is none. There the owner's note begins. */
function leadingSymbols(pieces: string[][]): Reading {
  const [[first = ""] = []] = pieces;
  const isAlike = isUpper(first) ? isUpper : (word: string): boolean => isUpper(word) || isLower(word);
  const symbols: string[] = [];
  for (const [word = "", ...note] of pieces) {
    if (!isAlike(word)) return { symbols, isUnclear: symbols.length === 0 || (note.length === 0 && isLower(word)) };
    // "buy under 150" starts as "aapl" does, and "AI play" as "MSFT looks cheap".
    if (note.length > 0 && (symbols.length > 0 || !isUpper(word))) return { symbols, isUnclear: true };
    symbols.push(symbolIn(word) ?? "");
    if (note.length > 0)
      return { symbols, isUnclear: note.every(isUpper) || pieces.slice(1).some(([next = ""]) => isUpper(next)) };
  }
  return { symbols, isUnclear: symbols.length === 0 };
}

/** `place` is where the line stands: in a list or a table, under a symbol as its note, or in plain text. */
export function readLine(written: string, place: "item" | "note" | "text"): Reading {
  const plain = written
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .trim();
  const line = plain.replace(BULLET, "").replace(WITH_EXCHANGE, withoutExchange);
  if (!line || COMMENT.test(line)) return { symbols: [] };
  const listed = onlySymbols(line);
  if (place === "note") return { symbols: listed ?? [], isUnclear: listed !== null };
  if (/^[A-Z]+:[A-Z\d]/.test(line)) return { symbols: [], isUnclear: true };

  const [head = "", ...notes] = line.replace(/\([^)]*\)/g, " ").split(NOTE);
  const pieces = piecesOf(head);
  const [[first = "", second] = []] = pieces;
  const inNote = onlySymbols(notes[0] ?? "") ?? onlySymbols(/\(([^)]*)\)/.exec(line)?.[1] ?? "");
  // "Tech: AAPL, MSFT" and "Apple (AAPL)"
  if (inNote && !isUpper(first) && (second || !isLower(first))) return { symbols: inNote };
  if (inNote && /^[^(]*:/.test(line))
    return { symbols: isUpper(first) ? (onlySymbols(head) ?? []) : [], isUnclear: true };
  const isItem = place === "item" || line.length < plain.length;
  if (place === "item" && /^[!-~]+$/.test(first) && !symbolField.safeParse(bare(first)).success)
    return { symbols: [], wrong: first };
  const reading = leadingSymbols(pieces);
  if (isItem || (reading.symbols.length > 0 && !second)) return reading;
  const isProse = /[.!?:。]$/.test(line) || line.split(/\s+/).length > 7;
  return { symbols: [], isUnclear: !isProse || (isUpper(first) && first.length > 1) };
}
