import type { Dice } from "./dice.ts";
import { type Market, SYMBOLS } from "./market.ts";

/** An order on its way to the broker. Prices are in cents. */
export interface Request {
  /** Null for an order that the owner placed in the broker's own app. */
  clientId: string | null;
  /** The auditor's note. The broker knows no tickets. */
  ticketId?: string;
  symbol: string;
  side: "buy" | "sell";
  type: "market" | "limit" | "stop";
  quantity: number;
  limit: number | null;
  stop: number | null;
  timeInForce: "day" | "gtc";
  sentAt: number;
  /** It waited in the broker's app, and is listed under this id in place of the sender's. */
  approvalId?: string;
  /** A stop that the broker is to place itself, once all of this buy has filled. */
  attachedStop?: number | null;
  /** The auditor's note: a further try of an order that the desk made earlier, perhaps on another day. */
  again?: boolean;
}

export interface Execution {
  id: string;
  at: number;
  quantity: number;
  price: number;
  fee: number;
}

export interface BrokerOrder extends Request {
  id: string;
  createdAt: number;
  left: number;
  executions: Execution[];
  /** How and when it is due to end, unless it fills first. */
  fate: { state: "cancelled" | "rejected"; at: number } | null;
  ended: { state: "filled" | "cancelled" | "rejected" | "replaced"; at: number } | null;
  nextFillAt: number;
  /** The ids of the buy that it was attached to, and of the orders that it stands in for and gave way to. */
  parent?: string;
  replaces?: string;
  replacedBy?: string;
}

/** The truth about the account, of which the desk hears only what the faulty broker tells it. */
export interface Account {
  cash: number;
  /** Oldest first. */
  lots: Record<string, { quantity: number; price: number }[]>;
  orders: BrokerOrder[];
  /** Orders whose sender has stopped waiting, and which have yet to arrive. */
  inFlight: { request: Request; arrivesAt: number }[];
  transfers: { amount: number; at: number }[];
  dividends: { symbol: string; perShare: number; amount: number; at: number }[];
}

export const sumOf = <Item>(items: readonly Item[], amount: (item: Item) => number): number =>
  items.reduce((total, item) => total + amount(item), 0);

export const sharesOf = ({ lots }: Account, symbol: string): number =>
  sumOf(lots[symbol] ?? [], ({ quantity }) => quantity);

export const workingOrders = ({ orders }: Account): BrokerOrder[] => orders.filter(({ ended }) => !ended);

/** The orders in flight, less the copies of those that the broker has already. */
export const stillToArrive = ({ inFlight, orders }: Account): Request[] =>
  inFlight.flatMap(({ request }) => (orders.some(({ clientId }) => clientId === request.clientId) ? [] : request));

/** What an execution did to cash. */
export const proceedsOf = ({ side }: Request, { quantity, price, fee }: Execution): number =>
  (side === "sell" ? 1 : -1) * Math.round(quantity * price) - fee;

/** About $10,000, with holdings bought elsewhere that leave each cap in reach of a buy or two. */
export function openAccount({ prices }: Market, dice: Dice): Account {
  const account: Account = { cash: 1_000_000, lots: {}, orders: [], inFlight: [], transfers: [], dividends: [] };
  for (const symbol of SYMBOLS.filter(() => dice.chance(0.35))) {
    const price = prices[symbol] ?? 0;
    const whole = Math.floor(dice.between(50_000, 220_000) / price);
    const quantity = dice.chance(0.2) ? whole + 0.5 : whole;
    account.lots[symbol] = [{ quantity, price: Math.round((price * dice.between(80, 103)) / 100) }];
    account.cash -= whole * price;
  }
  return account;
}
