import * as z from "zod";
import { hint } from "../words/hint.ts";
import { phrase } from "../words/phrase.ts";

const USERS_HINT = hint(phrase("setting.users"));

const users = z
  .preprocess(
    (value) => (typeof value === "string" ? (value.normalize("NFKC").match(/[^\s,]+/g) ?? []) : value),
    z.array(z.string(USERS_HINT).regex(/^[1-9]\d{0,14}$/, USERS_HINT), USERS_HINT).max(20),
  )
  .default([]);

const bot = (protocol: RegExp, url: string): z.ZodType<{ users: string[]; url: string }> =>
  z
    .preprocess(
      (value) => value || {},
      z.strictObject({ users, url: z.url({ protocol, error: hint(phrase("setting.address", { url })) }).default(url) }),
    )
    .prefault({});

/** A bot is on when it has users. Its token is never in this file. */
export const chatSchema = z
  .preprocess(
    (value) => value || {},
    z.strictObject({
      qq: bot(/^wss?$/, "ws://127.0.0.1:3001"),
      telegram: bot(/^https?$/, "https://api.telegram.org"),
    }),
  )
  .prefault({});

export type ChatSettings = z.output<typeof chatSchema>;
export type BotName = keyof ChatSettings;
