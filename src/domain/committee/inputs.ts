import type { Odds, PathShapes } from "../market/odds.ts";
import type { SourceUse } from "../market/provenance.ts";
import type { Regime } from "../market/regime.ts";
import type { DecimalText } from "../money/decimal.ts";
import type { Account } from "../rulebook/account.ts";
import type { Pricing } from "../rulebook/finding.ts";
import type { Rules } from "../settings/rules.ts";
import type { Review } from "../thesis/thesis.ts";
import type { Day, Instant } from "../time.ts";
import type { Exit, Prospect } from "../trading/screen.ts";
import type { Text } from "../words/phrase.ts";
import type { Dossier, NumberedHeadline, Sheet } from "./briefs/dossier.ts";
import type { RoleName } from "./roles/registry.ts";
import type { Driver } from "./verdict.ts";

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
  /** Only for a plan's symbol: what its due basket buys or sells, as a signed share of equity. The committee only advises on it. */
  planned?: number;
  openings: Prospect[];
  /** Why each other strategy does not hold. */
  lacking: Text[];
  /** Only for a holding. */
  thesis?: Review;
}

/** `correlation` is with the rest of the account, and `riskShare` is null for what is not held. */
export type SymbolRisk = Record<"beta" | "riskShare" | "correlation", number | null>;

/** Shares are of equity. `worstReplay` is the worst of the past falls, on today's holdings. */
export interface PortfolioRisk extends Record<"beta" | "volatility" | "lossToStops" | "worstReplay", number | null> {
  symbols: Record<string, SymbolRisk>;
}

/** A symbol that was not heard. One that `failed` had to be, and its prices could not be read. */
export interface PassedOver {
  symbol: string;
  why: Text;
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
  marketHeadlines?: NumberedHeadline[];
  risk?: PortfolioRisk;
  candidates: Candidate[];
  exits: Exit[];
  passedOver: PassedOver[];
  sources?: SourceUse[];
  /** Of the desk as a whole. */
  warnings?: Text[];
  /** Whether it ends with the plan's basket, if one is due. */
  keepsPlan?: boolean;
}
