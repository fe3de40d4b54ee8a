import type { Instant } from "../../domain/time.ts";

export interface Clock {
  /** The desk's time, which `--as-of` pins. */
  now(): Instant;
  /** The real time, for when an entry was recorded. */
  wall(): Instant;
  /** A pinned clock never moves, so nothing is worth waiting for. */
  readonly pinned: boolean;
  /** The machine's time zone, where it has one. It is the owner's unless the settings name another. */
  timeZone?(): string | undefined;
  sleep(milliseconds: number): Promise<void>;
}
