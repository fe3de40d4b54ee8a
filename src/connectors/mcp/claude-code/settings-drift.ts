import { existsSync } from "node:fs";
import * as z from "zod";
import type { Desk } from "../../../desk/desk.ts";
import { BROKER_NAMES, venueOf } from "../../../domain/trading/venue.ts";
import { formHooksIn } from "./in-force.ts";
import { GATES_VARIABLE, HOOKS, LOCAL_SETTINGS, MANAGER, SERVER, SERVERS, SETTINGS } from "./names.ts";
import { serverEntry } from "./project.ts";
import { type HostSettings, readConfig, settingsSchema } from "./read-config.ts";
import { GATE_ENV, projectSettings } from "./settings.ts";

/** What either settings file can add that weakens a gate. */
const additionsIn = (name: string, settings: HostSettings): (string | false)[] => [
  ...formHooksIn(name, settings),
  Boolean(settings.hooks.PermissionRequest?.length) &&
    `${name} has a PermissionRequest hook, which could answer a prompt in the owner's place.`,
  settings.disableAllHooks === true &&
    `${name} turns off the hooks that keep the portfolio manager and the roles apart.`,
  (settings.agent ?? MANAGER) !== MANAGER && `${name} puts another agent in the portfolio manager's place.`,
];

export async function settingsDrift(desk: Desk): Promise<string[]> {
  const wanted = projectSettings();
  const [own, local] = [
    await readConfig(desk, SETTINGS, settingsSchema),
    await readConfig(desk, LOCAL_SETTINGS, settingsSchema),
  ];
  const { ask, deny, disableBypassPermissionsMode } = own.permissions;
  const lacking = [
    !own.agent && `"agent": "${MANAGER}"`,
    !disableBypassPermissionsMode && "disableBypassPermissionsMode",
    ...Object.entries(HOOKS).map(
      ([event, script]) => !JSON.stringify(own.hooks[event] ?? []).includes(script) && `the ${event} hook`,
    ),
    ...Object.entries(GATE_ENV).map(([name, value]) => own.env[name] !== value && `${name}=${value}`),
    ...wanted.permissions.ask.map((rule) => ![...ask, ...deny].includes(rule) && `ask ${rule}`),
    ...wanted.permissions.deny.map((rule) => !deny.includes(rule) && `deny ${rule}`),
  ].filter(Boolean);
  return [
    lacking.length > 0 &&
      `${SETTINGS} lacks ${lacking.slice(0, 5).join(", ")}${lacking.length > 5 ? ", and more" : ""}.`,
    ...additionsIn(SETTINGS, own),
    ...additionsIn(LOCAL_SETTINGS, local),
    ...Object.entries(GATE_ENV).map(
      ([name, value]) =>
        name in local.env &&
        (name === GATES_VARIABLE || local.env[name] !== value) &&
        `${LOCAL_SETTINGS} overrides ${name}.`,
    ),
  ].filter((problem) => problem !== false);
}

const serversSchema = z.looseObject({
  mcpServers: z
    .record(z.string(), z.looseObject({ command: z.string().optional(), args: z.array(z.string()).default([]) }))
    .default({}),
});

export async function serversDrift(desk: Desk): Promise<string[]> {
  const { [SERVER]: own, ...others } = (await readConfig(desk, SERVERS, serversSchema)).mcpServers;
  const brokerNames = BROKER_NAMES.filter((name) => venueOf(name).books === "broker");
  const marks = [...brokerNames, desk.settings.broker.url?.toLowerCase() ?? []].flat();
  const brokers = Object.entries(others).filter((server) =>
    marks.some((mark) => JSON.stringify(server).toLowerCase().includes(mark)),
  );
  // An entry of the owner's own, such as a bare `countersign`, holds no path to go stale.
  const paths = own?.args[0]?.endsWith("cli.js") ? [own.command ?? "", own.args[0]] : [];
  const [gone] = paths.filter((path) => /[\\/]/.test(path) && !serverEntry().args.includes(path) && !existsSync(path));
  return [
    ...brokers.map(
      ([name]) => `${SERVERS} registers the broker's own server as "${name}", which goes round every gate.`,
    ),
    ...(own ? [] : [`${SERVERS} does not start the desk's server.`]),
    ...(gone ? [`${SERVERS} starts ${gone}, which is not there.`] : []),
  ];
}
