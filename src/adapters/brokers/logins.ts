import { type DeskError, failed } from "../../domain/errors.ts";
import { phrase, sentences, type Text } from "../../domain/words/phrase.ts";

export const loginNeeded = (why: Text): DeskError => failed("LOGIN_NEEDED", sentences(why, phrase("login.run")));

export const isLoopback = ({ hostname }: URL): boolean => ["127.0.0.1", "localhost", "[::1]"].includes(hostname);
