import type { Dice } from "./dice.ts";
import { type Market, SYMBOLS } from "./market.ts";

/** An order on its way to the broker. Prices are in cents. */
export interface Request {
  /** Both null for an order that the owner placed in the broker's own app. */
  clientId: string | null;
  ticketId: string | null;
  symbol: string;
  side: "buy" | "sell";
  type: "market" | "limit" | "stop";
  quantity: number;
  limit: number | null;
  stop: number | null;
  timeInForce: "day" | "gtc";
  sentAt: number;
  /** A further try of an order that the desk made earlier, perhaps on another day. */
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
  ended: { state: "filled" | "cancelled" | "rejected"; at: number } | null;
  nextFillAt: number;
}

/** The truth about the account, of which the desk hears only what the faulty broker tells it. */
export interface Account {
  cash: number;
  /** Oldest first. */
  lots: Record<string, { quantity: number; price: number }[]>;
  orders: BrokerOrder[];
  /** Orders whose sender has stopped waiting, and which have yet to arrive. */
  inFlight: { request: Request; arrivesAt: number }[];
  transfers: number[];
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
  (side === "sell" ? quantity : -quantity) * price - fee;

/** About $10,000, with holdings bought elsewhere that leave each cap in reach of a buy or two. */
export function openAccount({ prices }: Market, dice: Dice): Account {
  const account: Account = { cash: 1_000_000, lots: {}, orders: [], inFlight: [], transfers: [] };
  for (const symbol of SYMBOLS.filter(() => dice.chance(0.35))) {
    const price = prices[symbol] ?? 0;
    const whole = Math.floor(dice.between(50_000, 220_000) / price);
    const quantity = dice.chance(0.2) ? whole + 0.5 : whole;
    account.lots[symbol] = [{ quantity, price: Math.round((price * dice.between(80, 103)) / 100) }];
    account.cash -= whole * price;
  }
  return account;
}
