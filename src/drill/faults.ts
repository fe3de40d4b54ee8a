import type { Dice } from "./dice.ts";

/** How often each fault strikes when it has the chance, in a seed that has it at all. */
const RATES = {
  "lost reply": 0.25,
  "time-out": 0.2,
  "late arrival": 0.2,
  throttling: 0.04,
  "late rejection": 0.2,
  "partial fill": 0.5,
  "repeated fill": 0.3,
  "repeated order": 0.1,
  "slow cancel": 0.5,
  "stale order list": 0.6,
  "incomplete order list": 0.15,
  "late execution": 0.7,
  "stale statement": 0.7,
  "late row": 0.5,
  "in-app approval": 0.3,
  "full disk": 0.03,
  "crash before a write": 0.03,
  "crash in a write": 0.03,
  "crash after a write": 0.03,
  "crash after sending": 0.15,
  "crash while waiting": 0.3,
};

export type RandomFault = keyof typeof RATES;

/** These are the doing of the owner, or of a company. */
const EVENTS = ["racing commands", "false approval", "outside trade", "outside transfer", "split", "dividend"] as const;

export type Fault = RandomFault | (typeof EVENTS)[number];

// The keys of a literal are its own.
const RANDOM_FAULTS = Object.keys(RATES) as RandomFault[];

export const FAULTS: Fault[] = [...RANDOM_FAULTS, ...EVENTS];

/** While a broker's orders and its holdings are both behind, nobody can know the account. So a seed has one of these. */
const LAGS = ["stale order list", "late execution", "stale statement"] as const;

export interface Faults {
  /** Whether the fault strikes now. One that does is counted. */
  strikes(fault: RandomFault): boolean;
  has(fault: RandomFault): boolean;
  count(fault: Fault): void;
  /** No fault strikes from here on. */
  end(): void;
  ended(): boolean;
}

/** Each seed has about half of the faults: with all of them always on, few stories would get as far as a stop. */
export function faultsOf(dice: Dice, count: Faults["count"]): Faults {
  const lag = dice.pick(LAGS);
  const active = new Set(
    RANDOM_FAULTS.filter((fault) => dice.chance(0.5) && (fault === lag || !LAGS.some((other) => other === fault))),
  ).add("crash while waiting");
  return {
    count,
    strikes(fault) {
      const struck = active.has(fault) && dice.chance(RATES[fault]);
      if (struck) count(fault);
      return struck;
    },
    has: (fault) => active.has(fault),
    end: () => active.clear(),
    ended: () => active.size === 0,
  };
}
