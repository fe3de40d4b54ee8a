import * as z from "zod";
import { refused } from "../../domain/errors.ts";
import { pathOf, withSetting } from "../../domain/settings/edit.ts";
import { readSettings, SETTINGS_FILE } from "../../domain/settings/settings.ts";
import { venueOf } from "../../domain/trading/venue.ts";
import { phrase } from "../../domain/words/phrase.ts";
import { operation } from "../operation.ts";
import { checkBinding } from "./binding.ts";

const key = z.string().trim().min(1).max(200);
const output = z.looseObject({ key: z.string().nullable(), value: z.unknown() });

const valueAt = (settings: object, name: string): unknown =>
  pathOf(name).reduce<unknown>(
    (value, part) =>
      value && typeof value === "object" && Object.hasOwn(value, part) ? Reflect.get(value, part) : null,
    settings,
  ) ?? null;

export const getSetting = operation(
  {
    name: "config_get",
    about: "One setting of desk.md, or all of them.",
    access: "owner",
    input: z.strictObject({ key: key.optional() }),
    output,
  },
  async ({ settings: { profile: _, ...settings } }, { key }) => ({
    key: key ?? null,
    value: key ? valueAt(settings, key) : settings,
  }),
);

export const setSetting = operation(
  {
    name: "config_set",
    about: "Changes one setting of desk.md, or removes it when the value is null.",
    access: "owner",
    input: z.strictObject({ key, value: z.string().max(2000).nullable() }),
    output,
  },
  (desk, { key, value }) =>
    desk.store.lock("settings", async () => {
      const text = withSetting((await desk.store.read(SETTINGS_FILE)) ?? "", key, value);
      const settings = readSettings(text);
      if (settings.asOf && venueOf(settings.broker.name).books === "broker")
        throw refused("NO_AS_OF", phrase("account.noAsOf"));
      checkBinding(settings, (await desk.journal.read()).opened);
      await desk.store.replace(SETTINGS_FILE, text);
      return { key, value: valueAt(settings, key) };
    }),
);
