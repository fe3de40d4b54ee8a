import { setImmediate as nextTurn } from "node:timers/promises";
import { memoryStore } from "../adapters/store/memory-store.ts";
import type { Desk } from "../desk/desk.ts";
import { openJournal } from "../desk/journal/journal.ts";
import type { Broker } from "../desk/ports/broker.ts";
import type { Clock } from "../desk/ports/clock.ts";
import type { Store } from "../desk/ports/store.ts";
import { failed } from "../domain/errors.ts";
import { instantOf } from "../domain/time.ts";
import type { Text } from "../domain/words/phrase.ts";
import { textOf } from "../domain/words/phrase.ts";
import type { Request } from "./account.ts";
import type { BlankDesk } from "./blank-desk.ts";
import { BROKERS } from "./brokers.ts";
import { passTime } from "./exchange.ts";
import type { RandomFault } from "./faults.ts";
import { pricesOf } from "./prices.ts";
import type { Line } from "./wires/line.ts";
import { INJECTED } from "./wires/line.ts";
import type { World } from "./world.ts";

const KILLED = failed(INJECTED, "The process was killed.");
const DISK_FULL = failed(INJECTED, "The disk is full.");

/** A killed process unwinds, as its code must, but can no longer write, send or wait. */
export interface Process {
  desk: Desk;
  dead: boolean;
}

/** The owner's computer: one disk, and the desk's processes over it. */
export interface Machine {
  disk: Store;
  start(): Process;
  /** While true, each call to the broker lets other processes run. */
  racing: boolean;
  /** How many moments so far could have been a crash. */
  crashPoints: number;
}

function clockOf(world: World, beforeSleep: () => void): Clock {
  let [time, instant] = [0, ""];
  function now(): string {
    if (time !== world.market.now) [time, instant] = [world.market.now, instantOf(world.market.now)];
    return instant;
  }
  async function sleep(milliseconds: number): Promise<void> {
    beforeSleep();
    passTime(world, milliseconds);
  }
  return { now, wall: now, pinned: false, sleep };
}

/** Half of the cuts fall on the end of a line, where a torn write looks most like a whole one. */
function torn({ dice }: World, text: string): string {
  const cut = dice.between(1, text.length - 1);
  return text.slice(0, dice.chance(0.5) ? cut : text.indexOf("\n", cut) + dice.between(0, 1));
}

const typesIn = (text: string): string =>
  [...text.matchAll(/^\{.*?"type":"([\w-]+)"(?:.*?"state":"([\w-]+)")?/gm)]
    .map(([, type, state]) => (state ? `${type} ${state}` : type))
    .join(", ");

function mortalStore(world: World, disk: Store, dies: (fault: RandomFault) => boolean, isDead: () => boolean): Store {
  async function write(act: () => Promise<void>): Promise<void> {
    if (isDead() || dies("crash before a write")) throw KILLED;
    await act();
    if (dies("crash after a write")) throw KILLED;
  }
  async function append(name: string, text: string): Promise<void> {
    const error = dies("crash in a write") ? KILLED : world.faults.strikes("full disk") ? DISK_FULL : null;
    const written = error ? torn(world, text) : text;
    world.tell?.("desk", `journals ${error ? `${written.length} of ${text.length} bytes of ` : ""}${typesIn(text)}`);
    await disk.append(name, written);
    if (error) throw error;
  }
  return {
    ...disk,
    append: (name, text) => write(() => append(name, text)),
    truncate: (name, bytes) => write(() => disk.truncate(name, bytes)),
    replace: (name, text) => write(() => disk.replace(name, text)),
    remove: (name) => write(() => disk.remove(name)),
  };
}

/** `crashAt` names one crash point, counted from 1, that is certain to kill its process. */
export function machineOf(
  world: World,
  blank: BlankDesk,
  watch: (request: Request) => void,
  crashAt?: number,
): Machine {
  const { faults } = world;
  let ids = 0;
  const newId = (): string => String(++ids).padStart(8, "0");

  function start(): Process {
    function dies(fault: RandomFault): boolean {
      if (faults.ended()) return false;
      const forced = ++machine.crashPoints === crashAt;
      if (forced) faults.count(fault);
      process.dead = forced || faults.strikes(fault);
      return process.dead;
    }
    function mayDie(fault: RandomFault): void {
      if (process.dead || dies(fault)) throw KILLED;
    }
    async function connect(): Promise<void> {
      if (machine.racing) await nextTurn();
      if (process.dead) throw KILLED;
    }
    function notify(message: Text): void {
      if (!process.dead) world.tell?.("desk", `says: ${textOf(message)}`);
    }
    const store = mortalStore(world, machine.disk, dies, () => process.dead);
    const clock = clockOf(world, () => mayDie("crash while waiting"));
    const journal = openJournal(store, clock, notify);
    const surroundings = { ...blank.desk, store, clock, journal, newId, notify, prices: pricesOf(world) };
    // The wire carries no ticket, so the desk's own word for it is taken here, and then checked.
    const claimed = new Map<string | null, Pick<Request, "ticketId" | "again">>();
    const line: Line = {
      connect,
      sent: () => mayDie("crash after sending"),
      watch: (request) => watch(Object.assign(request, claimed.get(request.clientId))),
    };
    const { broker, custodian } = BROKERS[blank.broker].connect(world, line, surroundings);
    const place: Broker["place"] = (order, again) => {
      claimed.set(order.id, { ticketId: order.ticketId, again });
      return broker.place(order, again);
    };
    const desk = { ...surroundings, broker: { ...broker, place }, custodian };
    const process: Process = { desk, dead: false };
    return process;
  }

  const machine: Machine = { disk: memoryStore(blank.files), start, racing: false, crashPoints: 0 };
  return machine;
}
