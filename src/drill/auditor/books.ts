import { type Account, sharesOf, sumOf, workingOrders } from "../account.ts";
import { dollars, SYMBOLS } from "../market.ts";

/** What the desk shows its owner once the faults have ended, and the journal behind it. */
export interface Shown {
  cash: string;
  shares: Record<string, string>;
  /** The broker's id of each order that the desk takes to be working. */
  working: (string | null)[];
  journal: string;
}

interface JournalLine {
  type: string;
  recordedAt: string;
  externalId?: string;
  amount?: string;
  quantity?: string;
  price?: string;
  fee?: string;
}

/** The link to the account, and the entries that move cash or shares. */
function committedLines(journal: string): JournalLine[] {
  const lines = journal.split("\n");
  const end = lines.findLastIndex((line) => line.includes('"commit":true') && /"hash":"\w{64}"\}$/.test(line));
  return lines.slice(0, end + 1).flatMap((line) => (/"source":|"type":"account"/.test(line) ? JSON.parse(line) : []));
}

/** Reconciliation makes any totals agree, so each entry must also be something that happened. */
function falseEntries(account: Account, lines: JournalLine[]): string[] {
  const linkedAt = Date.parse(lines.find(({ type }) => type === "account")?.recordedAt ?? "");
  const since = lines.filter(({ recordedAt }) => Date.parse(recordedAt) > linkedAt);
  const found: string[] = [];
  for (const { id, at, quantity, price, fee } of account.orders.flatMap(({ executions }) => executions)) {
    const booked = lines.filter(({ externalId }) => externalId === id);
    const [line] = booked;
    if (booked.length !== (at > linkedAt ? 1 : 0)) found.push(`Fill ${id} is booked ${booked.length} times.`);
    else if (line && `${line.quantity} ${line.price} ${line.fee}` !== `${quantity} ${dollars(price)} ${dollars(fee)}`)
      found.push(`Fill ${id} is booked as ${line.quantity} at ${line.price}, with a fee of ${line.fee}.`);
  }
  for (const [type, sign] of [
    ["deposit", 1],
    ["withdrawal", -1],
  ] as const) {
    const booked = sumOf(since, (line) => (line.type === type ? Math.round(Number(line.amount) * 100) : 0));
    const made = sumOf(account.transfers, (amount) => Math.max(0, sign * amount));
    if (booked > made)
      found.push(`The books show ${type}s of ${dollars(booked)}, and the owner made ${dollars(made)}.`);
  }
  const invented = since.filter(({ type }) => ["opening", "removal", "split", "fee", "income"].includes(type));
  return [...found, ...invented.map(({ type }) => `The books show an entry of type ${type}, which never happened.`)];
}

/** Each way in which the desk's books are not the broker's. */
export function differences(account: Account, shown: Shown): string[] {
  const pairs: [what: string, ours: string, theirs: string][] = [
    ["Cash", shown.cash, dollars(account.cash)],
    [
      "Working orders",
      `[${shown.working.toSorted()}]`,
      `[${workingOrders(account)
        .map(({ id }) => id)
        .sort()}]`,
    ],
    ...SYMBOLS.map((symbol): [string, string, string] => [
      symbol,
      shown.shares[symbol] ?? "0",
      `${sharesOf(account, symbol)}`,
    ]),
  ];
  return [
    ...pairs.flatMap(([what, ours, theirs]) =>
      ours === theirs ? [] : `${what}: the desk shows ${ours}, and the broker ${theirs}.`,
    ),
    ...falseEntries(account, committedLines(shown.journal)),
  ];
}
