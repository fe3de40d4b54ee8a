import type { Entry } from "../../domain/entry.ts";
import { isBookEntry } from "../../domain/ledger/entries.ts";
import { unfilled } from "../../domain/orders/order.ts";
import { EMPTY_ORDER_BOOK, foldOrders, type OrderBook } from "../../domain/orders/order-book.ts";
import { type Closing, type Line, shortHash } from "../journal/chain.ts";
import { dealtWith, type Link, type Salvage } from "./salvage.ts";

type Unsealed = Entry & Closing;

export interface Carried {
  /** What goes after the trunk, numbered anew, with where each came from. */
  added: { entry: Unsealed; link: Link }[];
  /** What both sides did, or what the other side has overtaken. */
  needless: Link[];
}

/** What two entries share if they are one fact. An imported row is the same row whenever it was imported. */
function identityOf(entry: Unsealed): string {
  const renumbered = ["seq", "hash", "commit", "idempotencyKey", "request", "replaces", "importId"];
  if ("of" in entry) renumbered.push("of");
  if ("importId" in entry && "externalId" in entry) renumbered.push("recordedAt");
  return JSON.stringify(Object.entries(entry).filter(([field]) => !renumbered.includes(field)));
}

/** The strays, by the first of them that each descends from. */
function branchesOf(strays: Link[]): Link[][] {
  const branches = new Map<Link | undefined, Link[]>();
  for (const link of strays) {
    const branch = branches.get(link.before) ?? [];
    branch.push(link);
    branches.set(link, branch);
  }
  return [...new Set(branches.values())];
}

function transactionsOf(branch: Link[]): Link[][] {
  const transactions: Link[][] = [[]];
  for (const link of branch) {
    transactions.at(-1)?.push(link);
    if (link.line.commit) transactions.push([]);
  }
  return transactions.filter((links) => links.length > 0);
}

/** Merges one branch into `all`. `meanwhile` is what the other sides wrote after it had parted from them. */
function merger(all: Unsealed[], placed: Map<Link, number>, meanwhile: Unsealed[]): (links: Link[]) => Carried {
  let orders: OrderBook = foldOrders(EMPTY_ORDER_BOOK, all);
  const keys = new Map(all.flatMap((entry) => (entry.idempotencyKey ? [[entry.idempotencyKey, entry] as const] : [])));
  const twins = new Map<string, Unsealed[]>();
  for (const entry of meanwhile) twins.set(identityOf(entry), [...(twins.get(identityOf(entry)) ?? []), entry]);
  const orderIds = new Map<string, string>();
  const importIds = new Map<string, string>();

  function seqNow(from: Link, seq: number): number | undefined {
    let link: Link | undefined = from;
    while (link && link.line.seq > seq) link = link.before;
    return link?.line.seq === seq ? placed.get(link) : undefined;
  }

  /** An import's id is the number of its first entry, so one made on this branch needs a new one. */
  function importNow(link: Link, id: string): string {
    const isShared = seqNow(link, Number(id)) === Number(id) && link.line.seq > Number(id);
    if (!importIds.has(id)) importIds.set(id, isShared ? id : String(all.length + 1));
    return importIds.get(id) ?? id;
  }

  function renumbered(link: Link): Unsealed | null {
    const { hash: _, commit, idempotencyKey, request, ...written } = link.line;
    const entry: Unsealed = { ...written, seq: all.length + 1 };
    if (!isBookEntry(entry)) return entry;
    if (entry.replaces) entry.replaces = entry.replaces.flatMap((seq) => seqNow(link, seq) ?? []);
    if (entry.importId) entry.importId = importNow(link, entry.importId);
    if (entry.type === "import-undone") entry.of = importNow(link, entry.of);
    if (entry.type === "trade" && entry.orderId) entry.orderId = orderIds.get(entry.orderId) ?? entry.orderId;
    if (entry.type !== "reversal") return entry;
    const of = seqNow(link, entry.of);
    return of ? { ...entry, of } : null;
  }

  /** Where the desk keeps the books, both sides may have filled one order. A real broker's fills have keys. */
  function isSecondFill(line: Line): boolean {
    if (line.type !== "trade" || !line.orderId || orders.link) return false;
    const order = orders.orders[orderIds.get(line.orderId) ?? line.orderId];
    const filledThere = meanwhile.some((entry) => entry.type === "trade" && entry.orderId === order?.id);
    return order !== undefined && filledThere && unfilled(order).lessThan(line.quantity);
  }

  /** A ticket works once, however many sides approved it. */
  function isOvertaken(line: Line): boolean {
    switch (line.type) {
      case "desk":
        return true;
      case "approval":
        return orders.tickets[line.ticketId]?.consent !== undefined;
      case "ticket-closed":
        return !["open", "approved"].includes(orders.tickets[line.ticketId]?.status ?? "");
      case "order-intent": {
        const { id, ticketId, purpose } = line.order;
        const other = meanwhile.find(
          (entry) => "order" in entry && entry.order.ticketId === ticketId && entry.order.purpose === purpose,
        );
        if (!orders.link && other && "order" in other && !orders.orders[id]) orderIds.set(id, other.order.id);
        return orderIds.has(id) || id in orders.orders;
      }
      case "order-state":
      case "cancel-requested":
        return orderIds.has(line.orderId);
      case "resume":
        return meanwhile.some(({ type }) => type === "halt");
      default:
        return false;
    }
  }

  return (links) => {
    const { idempotencyKey, request } = links.at(-1)?.line ?? {};
    const first = keys.get(idempotencyKey ?? "");
    const isRepeat =
      (first !== undefined && first.request === request) ||
      links.some(({ line }) => isSecondFill(line) || (line.type === "account" && orders.link));
    const carried: Carried = { added: [], needless: [] };
    for (const link of links) {
      const { line } = link;
      const twin = twins.get(identityOf(line))?.shift() ?? (isRepeat && line.commit ? first : undefined);
      const entry = twin || isRepeat || isOvertaken(line) ? null : renumbered(link);
      if (entry ?? twin) placed.set(link, (entry ?? twin)?.seq ?? 0);
      if (twin && "importId" in twin && "importId" in line) importIds.set(line.importId ?? "", twin.importId ?? "");
      if (!entry) {
        carried.needless.push(link);
        continue;
      }
      all.push(entry);
      orders = foldOrders(orders, [entry]);
      carried.added.push({ entry, link });
    }
    const last = carried.added.at(-1)?.entry;
    if (last) Object.assign(last, { commit: true }, !first && { idempotencyKey, request });
    return carried;
  };
}

/** Books the strays after the trunk. Each counts once, and what it refers to by number is followed to its new one. */
export function carry({ trunk, strays }: Pick<Salvage, "trunk" | "strays">): Carried {
  const all: Unsealed[] = trunk.map(({ line }) => line);
  const placed = new Map(trunk.map((link) => [link, link.line.seq]));
  const settled = dealtWith(trunk);
  const results = branchesOf(strays).flatMap((branch) => {
    const meanwhile = all.slice((branch[0]?.line.seq ?? 1) - 1);
    const isSettled = ({ line }: Link): boolean => settled.has(shortHash(line.hash));
    for (const link of branch.filter(isSettled)) {
      const index = meanwhile.findIndex((entry) => identityOf(entry) === identityOf(link.line));
      for (const { seq } of index < 0 ? [] : meanwhile.splice(index, 1)) placed.set(link, seq);
    }
    return transactionsOf(branch.filter((link) => !isSettled(link))).map(merger(all, placed, meanwhile));
  });
  return { added: results.flatMap(({ added }) => added), needless: results.flatMap(({ needless }) => needless) };
}
