import type { Analysts } from "../../../desk/ports/analysts.ts";
import type { Brief, RoleName } from "../../../domain/committee/roles/registry.ts";
import type { TaskFor } from "../../../domain/committee/task.ts";
import { phrase, spoken } from "../../../domain/words/phrase.ts";
import { cio } from "./cio.ts";
import { fundamental } from "./fundamental.ts";
import { macro } from "./macro.ts";
import { news } from "./news.ts";
import type { Phrased } from "./points.ts";
import { riskManager } from "./risk-manager.ts";
import { riskOfficer } from "./risk-officer.ts";
import { technical } from "./technical.ts";

const FORMULAS: { [Name in RoleName]?: (brief: Brief<Name>) => Phrased<Name> } = {
  macro,
  news,
  fundamental,
  technical,
  "risk-officer": riskOfficer,
  cio,
  "risk-manager": riskManager,
};

const replyTo = <Name extends RoleName>({ role, brief }: TaskFor<Name>): Phrased<Name> | undefined =>
  FORMULAS[role]?.(brief);

/** Fixed formulas over the same briefs that a model gets: the default, and the baseline that a model must beat. */
export const rulesAnalysts: Analysts = {
  async answer({ task }) {
    const phrased = replyTo(task);
    return phrased ? { reply: spoken(phrased), phrased } : { abstention: phrase("run.noFormula") };
  },
};
