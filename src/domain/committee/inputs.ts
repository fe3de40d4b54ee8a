import type { Odds, PathShapes } from "../market/odds.ts";
import type { Regime } from "../market/regime.ts";
import type { DecimalText } from "../money/decimal.ts";
import type { Ladder } from "../orders/mandate.ts";
import type { Account } from "../rulebook/account.ts";
import type { Pricing } from "../rulebook/finding.ts";
import type { Rules } from "../settings/rules.ts";
import type { Setup } from "../strategy/setup.ts";
import type { Day, Instant } from "../time.ts";
import type { Dossier, Sheet } from "./briefs/dossier.ts";
import type { RoleName } from "./roles/registry.ts";
import type { Driver } from "./verdict.ts";

/** A strategy whose price conditions hold for a symbol now. */
export interface Opening {
  setup: Setup;
  reasoning: string;
  /** For a later rung of a ladder that is under way. */
  next: { ladder: Ladder; rung: number } | null;
}

/** A symbol that the committee hears. */
export interface Candidate extends Pick<Dossier, "company" | "price" | "valuation" | "fundamentals" | "headlines"> {
  symbol: string;
  regime: Regime;
  /** The last bar's date and close. */
  day: Day;
  close: number;
  odds: Odds[];
  shapes: PathShapes | null;
  pricing: Pricing | null;
  step: DecimalText;
  openings: Opening[];
  /** Why each other strategy does not hold. */
  lacking: string[];
}

/** A holding whose strategy exit or stop has fired. */
export interface Exit {
  symbol: string;
  strategy: string | null;
  why: string;
}

/** A symbol that was not heard. One that `failed` had to be, and its prices could not be read. */
export interface PassedOver {
  symbol: string;
  why: string;
  failed: boolean;
}

/** All that a run depends on, frozen at its start. Plain JSON. */
export interface RunInputs {
  id: string;
  /** The desk's time, and the real one. */
  at: Instant;
  startedAt: Instant;
  driver: Driver;
  /** Null for the rules driver. */
  prompts: Record<RoleName, { text: string; hash: string; model: string | null }> | null;
  /** Of all the prompts together. */
  promptHash: string | null;
  rounds: number;
  top: number;
  account: Account;
  rules: Rules;
  owner: string;
  insights: string[];
  market: Sheet;
  candidates: Candidate[];
  exits: Exit[];
  passedOver: PassedOver[];
}
