import { sharesOf, sumOf, workingOrders } from "../account.ts";
import { centsOf, dollars, SYMBOLS } from "../market.ts";
import type { World } from "../world.ts";

/** What the desk shows its owner once the faults have ended, and the journal behind it. */
export interface Shown {
  cash: string;
  shares: Record<string, string>;
  /** The broker's id of each order that the desk takes to be working. */
  working: (string | null)[];
  journal: string;
}

interface JournalLine {
  seq: number;
  type: string;
  recordedAt: string;
  of?: number;
  replaces?: number[];
  symbol?: string;
  side?: string;
  amount?: string;
  quantity?: string;
  fee?: string;
}

/** The link to the account, and the entries that move cash or shares and were not taken back. */
function committedLines(journal: string): JournalLine[] {
  const all = journal.split("\n");
  const end = all.findLastIndex((line) => line.includes('"commit":true') && /"hash":"\w{64}"\}$/.test(line));
  const lines: JournalLine[] = all
    .slice(0, end + 1)
    .flatMap((line) => (/"source":|"type":"account"/.test(line) ? JSON.parse(line) : []));
  return lines.filter(
    ({ seq, type }) => type !== "reversal" && !lines.some(({ of, replaces }) => of === seq || replaces?.includes(seq)),
  );
}

/** Reconciliation makes any totals agree, so each entry must also be something that happened. */
function falseEntries({ account, market, house }: World, lines: JournalLine[]): string[] {
  const linkedAt = Date.parse(lines.find(({ type }) => type === "account")?.recordedAt ?? "");
  const since = lines.filter(({ recordedAt }) => Date.parse(recordedAt) > linkedAt);
  const booked = (type: string): number =>
    sumOf(since, (line) => (line.type === type ? (centsOf(line.amount ?? "0") ?? 0) : 0));
  const found: string[] = [];
  for (const symbol of SYMBOLS) {
    for (const side of ["buy", "sell"]) {
      const own = (each: { symbol?: string; side?: string }): boolean => each.symbol === symbol && each.side === side;
      const fills = account.orders
        .filter(own)
        .flatMap(({ executions }) => executions.filter(({ at }) => at > linkedAt));
      const trades = since.filter(own);
      const [truth, books] = [
        `${sumOf(fills, ({ quantity }) => quantity)} for ${dollars(sumOf(fills, ({ quantity, price, fee }) => Math.round(quantity * price) + fee))}`,
        `${sumOf(trades, ({ quantity }) => Number(quantity))} for ${dollars(sumOf(trades, ({ amount = "0", fee = "0" }) => (centsOf(amount) ?? 0) + (centsOf(fee) ?? 0)))}`,
      ];
      if (truth !== books) found.push(`The ${side}s of ${symbol} are booked as ${books}, and were ${truth}.`);
    }
  }
  const paid = sumOf(account.dividends, ({ amount }) => amount);
  // Where the broker lists no dividends, one that came beside a trade or a transfer can pass for a deposit.
  const most = {
    deposit: sumOf(account.transfers, ({ amount }) => Math.max(0, amount)) + (house.listsCash ? 0 : paid),
    withdrawal: sumOf(account.transfers, ({ amount }) => Math.max(0, -amount)),
    income: paid,
  };
  for (const [type, made] of Object.entries(most))
    if (booked(type) > made)
      found.push(`The books show ${dollars(booked(type))} of type ${type}, and there was ${dollars(made)}.`);
  const splits = since.filter(({ type }) => type === "split").slice(market.splits.length);
  const invented = [
    ...splits,
    ...since.filter(({ type }) => ["opening", "removal", "fee", "unexplained"].includes(type)),
  ];
  return [...found, ...invented.map(({ type }) => `The books show an entry of type ${type}, which never happened.`)];
}

/** Each way in which the desk's books are not the broker's. */
export function differences(world: World, shown: Shown): string[] {
  const { account } = world;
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
    ...falseEntries(world, committedLines(shown.journal)),
  ];
}
