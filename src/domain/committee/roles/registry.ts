import type { Phrase, Text } from "../../words/phrase.ts";
import { phrase } from "../../words/phrase.ts";
import type { Dossier, Topic } from "../briefs/dossier.ts";
import { cio } from "./cio.ts";
import { fundamental } from "./fundamental.ts";
import { macro } from "./macro.ts";
import { news } from "./news.ts";
import { riskManager } from "./risk-manager.ts";
import { riskOfficer } from "./risk-officer.ts";
import type { Role } from "./role.ts";
import { technical } from "./technical.ts";

/** Asked once for each symbol, and heard by the CIO. A new analyst is one more line here. */
const ANALYSTS = {
  news,
  fundamental,
};

/** Each name is also its prompt's: templates/roles/NAME.md. */
const ROLES = { macro, ...ANALYSTS, technical, "risk-officer": riskOfficer, cio, "risk-manager": riskManager };

export type RoleName = keyof typeof ROLES;

/** A role's brief has the topics that it sees and no others. */
export type Brief<Name extends RoleName> = {
  [Each in RoleName]: Pick<Dossier, (typeof ROLES)[Each]["sees"][number]>;
}[Name];

export type Reply<Name extends RoleName> = { [Each in RoleName]: Parameters<(typeof ROLES)[Each]["call"]>[0] }[Name];

// `Object.keys` forgets what it was given.
export const ANALYST_NAMES = Object.keys(ANALYSTS) as (keyof typeof ANALYSTS)[];
export const ROLE_NAMES = Object.keys(ROLES) as RoleName[];

/** A role with its own types put aside, for the code that treats all roles alike. */
export type AnyRole = Omit<Role<Topic, unknown>, "abstains" | "problems"> & {
  abstains?(brief: Partial<Dossier>): Text | null;
  problems?(reply: unknown, brief: Partial<Dossier>): string[];
};

export const roleNamed = (name: RoleName): AnyRole => ROLES[name];

export const titleOfRole = (name: RoleName): Phrase => phrase(`role.${name}`);
