import { JOURNAL_FILE } from "../desk/journal/chain.ts";
import { lastSyncOf } from "../desk/orders/last-sync.ts";
import { isLive } from "../domain/orders/order.ts";
import { liveOrders } from "../domain/orders/order-book.ts";
import { instantOf } from "../domain/time.ts";
import { openAccount, sumOf } from "./account.ts";
import { auditorOf, type Violation } from "./auditor/auditor.ts";
import { TARGETS } from "./auditor/caps.ts";
import { blankDesk } from "./blank-desk.ts";
import type { BrokerName } from "./brokers.ts";
import { BROKERS, brokerOf } from "./brokers.ts";
import { syncDesk } from "./commands.ts";
import { diceOf } from "./dice.ts";
import { passTime } from "./exchange.ts";
import { type Fault, faultsOf } from "./faults.ts";
import { machineOf } from "./machine.ts";
import { closeOf, comingSession, HOUR, MINUTE, openMarket, openOf, SYMBOLS } from "./market.ts";
import { terminalOf } from "./owner.ts";
import { playStory, type Stage } from "./story.ts";
import type { World } from "./world.ts";
import { STYLES } from "./world.ts";

/** A seed, and perhaps one of its crash points at which the process is certain to die. */
export interface Trial {
  seed: number;
  crashAt?: number;
  broker?: BrokerName;
}

export interface Happening {
  at: string;
  who: string;
  what: string;
}

export interface Outcome {
  faults: Fault[];
  /** Those that the broker took from the desk. */
  orders: number;
  fills: number;
  crashPoints: number;
  violations: Violation[];
}

/** The faults end, every doubt has time to expire, and one sync must then put everything right. */
async function comeToRest({ owner, machine }: Stage): Promise<void> {
  const { world, auditor } = owner;
  const { market } = world;
  world.faults.end();
  passTime(world, 5 * MINUTE);
  passTime(world, openOf(comingSession(closeOf(comingSession(market.now)))) + HOUR - market.now);
  passTime(world, 5 * MINUTE);
  await syncDesk(owner);
  await owner.run("status", async (desk) => {
    const { books, orders } = await desk.journal.read();
    const outside = lastSyncOf(desk)?.outside.filter(isLive) ?? [];
    auditor.checkAtRest({
      cash: books.cash.USD ?? "0",
      shares: Object.fromEntries(Object.values(books.positions).map(({ symbol, quantity }) => [symbol, quantity])),
      working: [...liveOrders(orders), ...outside].map(({ brokerId }) => brokerId),
      journal: (await machine.disk.read(JOURNAL_FILE)) ?? "",
    });
  });
}

/** Plays one story against the real desk, and audits it. With `story`, all that happens is added to it. */
export async function runSeed({ seed, crashAt, broker }: Trial, story?: Happening[]): Promise<Outcome> {
  const dice = diceOf(seed);
  const style = dice.pick(STYLES);
  const blank = await blankDesk(brokerOf(seed, broker), style);
  const market = openMarket(dice);
  const tell: World["tell"] = story && ((who, what) => story.push({ at: instantOf(market.now), who, what }));
  const struck: Fault[] = [];
  const faults = faultsOf(dice, (fault) => {
    struck.push(fault);
    tell?.("fault", fault);
  });
  const world: World = {
    dice,
    faults,
    market,
    account: openAccount(market, dice),
    house: BROKERS[blank.broker].house,
    showsClientIds: dice.chance(0.75),
    tell,
  };
  const auditor = auditorOf(world, style === "plan" ? TARGETS : {});
  const machine = machineOf(world, blank, auditor.checkOrder, crashAt);
  const person = { world, auditor, sign: blank.sign, tickets: [], favourite: dice.pick(SYMBOLS) };
  const terminal = (): Stage["owner"] => ({ ...person, run: terminalOf(world, machine, auditor) });
  const stage = { owner: terminal(), rival: terminal(), machine };
  await playStory(stage, style);
  await comeToRest(stage);
  const placed = world.account.orders.filter(({ clientId, replaces }) => clientId && !replaces);
  const fills = sumOf(placed, ({ executions }) => executions.length);
  return {
    faults: struck,
    orders: placed.length,
    fills,
    crashPoints: machine.crashPoints,
    violations: auditor.violations,
  };
}
