import * as z from "zod";
import type { Document } from "../../domain/words/document.ts";
import type { Store } from "../ports/store.ts";
import { readStateFile } from "../state-file.ts";
import { type Mark, markShape } from "./mark.ts";

const FILE = ".countersign/briefs-for-chat.json";
const MOST_KEPT = 10;

const shape = z.array(z.object({ mark: markShape, document: z.custom<Document>(Array.isArray) }));

/**
 * The latest briefs that a job has made, oldest first, for the bots to send. The job may run in another process. It keeps
 * a mark of its own, as a message that was sent may never be read.
 */
export const briefsForChat = async (store: Store): Promise<z.output<typeof shape>> =>
  (await readStateFile(store, FILE, shape)) ?? [];

export async function leaveForChat(store: Store, mark: Mark, document: Document): Promise<void> {
  await store.replace(FILE, JSON.stringify([...(await briefsForChat(store)), { mark, document }].slice(-MOST_KEPT)));
}
