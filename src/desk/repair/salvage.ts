import { type Line, parsed, sha256, shortHash } from "../journal/chain.ts";

/** A file that may hold some of the journal. */
export interface Source {
  name: string;
  bytes: Buffer;
  role: "journal" | "copy" | "other";
}

/** An entry that was really written, wherever it was found. */
export interface Link {
  line: Line;
  text: string;
  /** The first file that has it. */
  source: Source;
  /** The journal has it, just as it was written. */
  isInPlace: boolean;
  /** The entry that it follows, or failing that the last good one above it in its file. */
  before?: Link;
  /** The hash that it is chained to. Null when the line before is missing, so that it cannot be checked. */
  parent: string | null;
}

/** A line that no file has whole. With `missing`, the entries that should have stood before it. */
export interface Unproved {
  file: string;
  line: number;
  text: string;
  missing?: [from: number, to: number];
}

export interface Salvage {
  /** The longest chain of whole transactions, by the journal's own way where it forks. */
  trunk: Link[];
  /** The other entries, each after those that it follows. */
  strays: Link[];
  /** Entries that cannot be brought back. */
  lost: Unproved[];
  /** Lines that never were entries. */
  foreign: Unproved[];
}

interface Row extends Unproved {
  source: Source;
  entry: Line | null;
  link?: Link;
}

const CONFLICT_MARKER = /^([<=>|])\1{6}/;

function rowsOf(source: Source): Row[] {
  const texts = source.bytes.toString().split(/\r\n|\r|\n/);
  return texts.flatMap((written, index) => {
    const text = written.trim();
    const entry = parsed(text);
    const isTorn = !entry && index === texts.length - 1 && text.startsWith("{");
    if (!text || isTorn || CONFLICT_MARKER.test(text)) return [];
    const isEntry = Number.isInteger(entry?.seq) && typeof entry?.hash === "string";
    return { file: source.name, line: index + 1, text, source, entry: isEntry ? entry : null };
  });
}

/** Written out again, so that a space which an editor added costs nothing. */
const bodyOf = ({ hash: _, ...entry }: Line): string => JSON.stringify(entry).slice(0, -1);

const hashIn = (text: string): string | undefined => /"hash": ?"(\w{64})"\s*\}?$/.exec(text)?.[1];

const stampIn = (text: string): string | undefined => /"seq":\d+,"recordedAt":"[^"]+"/.exec(text)?.[0];

function addTo<Key, Item>(groups: Map<Key, Item[]>, key: Key, item: Item): void {
  if (!groups.get(key)?.push(item)) groups.set(key, [item]);
}

/** The hashes that rows, whole or not, give for each number. Half a line goes by the number above it. */
function claimsOf(rows: Row[]): Map<number, string[]> {
  const claimed = new Map([[0, [""]]]);
  let seq = 0;
  for (const { text } of rows) {
    seq = Number(/"seq": ?(\d+)/.exec(text)?.[1] ?? seq);
    const hash = hashIn(text);
    if (hash && !claimed.get(seq)?.includes(hash)) addTo(claimed, seq, hash);
  }
  return claimed;
}

/** Gives a link to each row whose hash follows from one that is claimed for the entry before. */
function prove(rows: Row[], claimed: Map<number, string[]>): Map<string, Link> {
  const links = new Map<string, Link>();
  for (const row of rows) {
    if (!row.entry) continue;
    const [{ seq, hash }, body] = [row.entry, bodyOf(row.entry)];
    const parent = claimed.get(seq - 1)?.find((previous) => sha256(previous + body) === hash);
    if (parent === undefined) continue;
    const text = `${body},"hash":"${hash}"}`;
    row.link = links.get(hash) ?? { line: row.entry, text, source: row.source, isInPlace: false, parent };
    row.link.isInPlace ||= row.source.role === "journal" && row.text === text;
    links.set(hash, row.link);
  }
  return links;
}

/** A file's rows, less what a crash left after its last commit. */
function acknowledged(rows: Row[]): Row[] {
  const last = rows.reduce((seq, { link }) => (link?.line.commit ? Math.max(seq, link.line.seq) : seq), 0);
  return rows.slice(0, rows.findLastIndex(({ link }) => !link || link.line.seq <= last) + 1);
}

/** Entries that the copy has from the same moment and place in the chain, but otherwise: edited, and hashed again. */
function rewrittenIn(links: Link[], copied: Link[]): Set<Link> {
  const originals = new Map(copied.map((link) => [stampIn(link.text), link]));
  const standsFor = new Map<string | null, string>();
  return new Set(
    links.filter(({ text, line, parent }) => {
      const original = originals.get(stampIn(text));
      if (!original || original.line.hash === line.hash) return false;
      if (original.parent !== (standsFor.get(parent) ?? parent)) return false;
      return standsFor.set(line.hash, original.line.hash);
    }),
  );
}

export const dealtWith = (links: Link[]): Set<string> =>
  new Set(links.flatMap(({ line }) => (line.type === "repair" ? line.settles : [])));

function trunkOf(links: Link[]): Link[] {
  const children = new Map<string | null, Link[]>();
  for (const link of links) addTo(children, link.parent, link);
  const settled = dealtWith(links);
  const trunk: Link[] = [];
  for (let next = children.get(""); next; ) {
    const link = next.find(({ line }) => !settled.has(shortHash(line.hash))) ?? next[0];
    if (link) trunk.push(link);
    next = children.get(link?.line.hash ?? "none");
  }
  return trunk.slice(0, trunk.findLastIndex(({ line }) => line.commit) + 1);
}

/** Walks each file. A row that is not proved is a spoilt form of an entry that is, or lost, or no entry at all. */
function sortOut(
  files: Row[][],
  proved: Map<string, Link>,
  claimed: Map<number, string[]>,
  hasCopy: boolean,
): { found: Set<Link>; lost: Row[]; foreign: Row[] } {
  const stamps = new Set([...proved.values()].map(({ text }) => stampIn(text)));
  const found = new Set<Link>();
  const [lost, foreign]: [Row[], Row[]] = [[], []];
  for (const rows of files) {
    let [above, seqAbove]: [Link | undefined, number] = [undefined, 0];
    for (const row of acknowledged(rows)) {
      const { entry, text, source } = row;
      const [hash, stamp] = [hashIn(text), stampIn(text)];
      row.link ??= proved.get(hash ?? "");
      const isKnown = row.link || (stamp && stamps.has(stamp));
      if (!isKnown && entry && entry.seq > seqAbove + 1) {
        let from = seqAbove + 1;
        while (from < entry.seq - 1 && claimed.has(from)) from++;
        lost.push({ ...row, missing: [from, entry.seq - 1] });
        row.link = { line: entry, text, source, isInPlace: source.role === "journal", parent: null };
      } else if (!isKnown) (hash || stamp || !hasCopy ? lost : foreign).push(row);
      seqAbove = row.link?.line.seq ?? seqAbove + (hash ? 1 : 0);
      if (!row.link) continue;
      if (!found.has(row.link)) row.link.before = proved.get(row.link.parent ?? "") ?? above;
      found.add(row.link);
      above = row.link;
    }
  }
  return { found, lost, foreign };
}

/** Pools every line of `sources`, in their order of preference, and sorts out which were really written. */
export function salvage(sources: Source[]): Salvage {
  const files = sources.map(rowsOf);
  const claimed = claimsOf(files.flat());
  const proved = prove(files.flat(), claimed);
  const copied = files.flat().flatMap(({ source, link }) => (source.role === "copy" && link) || []);
  const { found, lost, foreign } = sortOut(files, proved, claimed, copied.length > 0);
  const inOrder = [...found].sort((a, b) => a.line.seq - b.line.seq);
  const rewritten = rewrittenIn(inOrder, copied);
  const genuine = inOrder.filter((link) => !rewritten.has(link));
  const trunk = trunkOf(genuine);
  const onTrunk = new Set(trunk);
  const plain = ({ file, line, text, missing }: Unproved): Unproved => ({ file, line, text, missing });
  const originals = new Set(copied.map(({ line }) => bodyOf(line)));
  const forged = files.flat().filter(({ link }) => link && rewritten.has(link) && !originals.has(bodyOf(link.line)));
  return {
    trunk,
    strays: genuine.filter((link) => !onTrunk.has(link)),
    lost: [...new Map(lost.map((row) => [row.text, plain(row)])).values()],
    foreign: [...foreign, ...forged].map(plain),
  };
}
