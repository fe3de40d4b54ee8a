import { noteSync } from "../../../desk/orders/last-sync.ts";
import { answerCalls } from "../thread.ts";
import { readHere } from "./reads.ts";
import type { ReadCall } from "./threaded-reader.ts";

answerCalls<ReadCall, string>((source) => async ({ path, input, synced }) => {
  const desk = await source();
  noteSync(desk, synced);
  return readHere(desk, path, input);
});
