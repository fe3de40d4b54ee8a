import { badInput, DeskError } from "../../domain/errors.ts";
import type { Instrument } from "../../domain/ledger/entries.ts";
import type { Position } from "../../domain/ledger/lots.ts";
import { listingOf, US_LISTING } from "../../domain/market/listing.ts";
import { type Currency, majorUnit } from "../../domain/money/currency.ts";
import { type DecimalText, dec } from "../../domain/money/decimal.ts";
import { phrase } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";
import { heldAt, type Slot } from "./slot.ts";

export const KINDS = ["bond", "bill", "option", "fund", "other"] as const;

/** Bonds are counted by face value and priced per 100 of it, and a US option is for 100 shares. */
const MULTIPLIERS = { bond: "0.01", option: "100", fund: "1", other: "1" };

interface Typed {
  symbol: string;
  price: DecimalText;
  currency?: string;
  kind?: (typeof KINDS)[number];
  multiplier?: DecimalText;
}

export interface TypedPrice {
  price: DecimalText;
  currency: Currency;
  instrument?: Instrument;
  /** Nothing but a feed's share of the same name told the currency. */
  guessed: boolean;
}

function instrumentOf({ symbol, kind: typed, multiplier }: Typed, held: Position | undefined): Instrument | undefined {
  const kind = typed === "bill" ? "bond" : typed;
  const known = held?.instrument;
  const isOther =
    held &&
    (kind ?? multiplier) &&
    (known ? (kind ?? known.kind) !== known.kind || (multiplier ?? known.multiplier) !== known.multiplier : true);
  if (isOther) throw badInput("BAD_INPUT", phrase("books.heldAsOther", { symbol }));
  if (multiplier && !kind && !known) throw badInput("BAD_INPUT", phrase("books.multiplierAlone"));
  return known ?? (kind && { kind, multiplier: multiplier ?? MULTIPLIERS[kind] });
}

/** Null for a bare name, which may be a US share, or something of the owner's own that no feed knows. */
function knownUnit({ settings }: Desk, symbol: string, held: Position | undefined): string | null {
  const listing = listingOf(symbol);
  const known = settings.assets[symbol]?.currency ?? held?.currency;
  const quoted = listing && majorUnit(listing.unit);
  if (quoted && quoted.divisor > 1 && (known ?? quoted.currency) === quoted.currency)
    throw badInput(
      "CURRENCY_NEEDED",
      phrase("books.minorUnit", { symbol, unit: listing.unit, currency: quoted.currency }),
    );
  return known ?? (listing && (listing !== US_LISTING || settings.currency === "USD") ? listing.unit : null);
}

async function quotedUnit(desk: Desk, symbol: string): Promise<string> {
  try {
    return (await desk.prices.quote(symbol, desk.clock.now())).currency;
  } catch (error) {
    if (error instanceof DeskError && error.code === "UNKNOWN_SYMBOL") return desk.settings.currency;
    throw badInput("CURRENCY_NEEDED", phrase("books.currencyNeeded", { symbol }));
  }
}

/** A price as the owner typed it, in a whole currency (250 GBp is 2.5 GBP), and what it is the price of. */
export async function typedPrice(desk: Desk, typed: Typed, slot: Slot): Promise<TypedPrice> {
  const { symbol } = typed;
  const heldNow = slot.replaces ? undefined : (await desk.journal.read()).books.positions[symbol];
  const held = heldNow ?? (await heldAt(desk, symbol, slot));
  const instrument = instrumentOf(typed, held);
  const known = typed.currency ?? (instrument ? (held ?? desk.settings).currency : knownUnit(desk, symbol, held));
  const { currency, divisor } = majorUnit(known ?? (await quotedUnit(desk, symbol)));
  const guessed = known === null && currency !== desk.settings.currency;
  return { price: dec(typed.price).dividedBy(divisor).toString(), currency, instrument, guessed };
}
