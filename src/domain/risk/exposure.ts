import { groupsOf } from "../groups.ts";
import { listingOf } from "../market/listing.ts";
import type { CompanyResearch } from "../market/research.ts";
import { orNull } from "../market/statistics.ts";
import { type Currency, majorUnit, toCents } from "../money/currency.ts";
import type { Maybe } from "../money/unknown.ts";

export type Profile = Pick<CompanyResearch, "company" | "composition">;

/** A holding, or with no `symbol` cash. Its value is in the base currency, and NaN where unknown. */
export interface Owned {
  symbol: string | null;
  currency: Currency;
  value: number;
}

export interface Slice<Name = string> {
  name: Name;
  value: Maybe;
  weight: number | null;
}

export interface Exposure {
  currencies: Slice[];
  /** Cash is in none. A null name is all that no source puts in a sector, such as a fund's bonds. */
  sectors: Slice<string | null>[];
  /** What is held in more than one way, as a share and inside a fund. */
  overlaps: (Slice & { through: string[] })[];
}

type Piece = { name: string; value: number; through: string };

/** The parts of a value that are named, and the rest. */
function divided({ symbol, value }: Owned, parts: [name: string, weight: number][], rest: string): Piece[] {
  const left = parts.reduce((all, [, weight]) => all - weight, 1);
  // A source rounds its weights.
  const all = Math.abs(left) < 1e-9 ? parts : [...parts, [rest, left] as const];
  return all.map(([name, weight]) => ({ name, value: value * weight, through: symbol ?? "" }));
}

export function exposureOf(
  owned: readonly Owned[],
  profiles: ReadonlyMap<string | null, Profile>,
  equity: number,
  base: Currency,
): Exposure {
  const inside = ({ symbol }: Owned): [string, number][] =>
    profiles.get(symbol)?.composition?.holdings.flatMap((held) => (held.symbol ? [[held.symbol, held.weight]] : [])) ??
    [];
  const sectorsIn = (item: Owned): [string, number][] => {
    const listed = Object.entries(profiles.get(item.symbol)?.composition?.sectors ?? {});
    const companies: [string | null, number][] = inside(item).length > 0 ? inside(item) : [[item.symbol, 1]];
    return listed.length > 0
      ? listed
      : companies.map(([symbol, weight]) => [profiles.get(symbol)?.company?.sector ?? "", weight]);
  };
  const currenciesIn = (item: Owned): [string, number][] =>
    inside(item).map(([symbol, weight]) => [majorUnit(listingOf(symbol)?.unit ?? item.currency).currency, weight]);
  const slices = (pieces: Piece[]): Exposure["overlaps"] =>
    groupsOf(pieces, ({ name }) => name)
      .map(([name, group]) => ({ name, group, sum: group.reduce((all, { value }) => all + value, 0) }))
      .filter(({ sum }) => sum !== 0)
      .sort((a, b) => b.sum - a.sum)
      .map(({ name, group, sum }) => ({
        name,
        value: Number.isNaN(sum) ? null : toCents(sum, base).toString(),
        weight: equity > 0 ? orNull(sum / equity) : null,
        through: [...new Set(group.map(({ through }) => through))],
      }));
  const holdings = owned.filter(({ symbol }) => symbol);
  return {
    currencies: slices(owned.flatMap((item) => divided(item, currenciesIn(item), item.currency))).map(
      ({ name, value, weight }) => ({ name, value, weight }),
    ),
    sectors: slices(holdings.flatMap((item) => divided(item, sectorsIn(item), ""))).map(({ name, value, weight }) => ({
      name: name || null,
      value,
      weight,
    })),
    overlaps: slices(holdings.flatMap((item) => divided(item, inside(item), item.symbol ?? ""))).filter(
      ({ through }) => through.length > 1,
    ),
  };
}
