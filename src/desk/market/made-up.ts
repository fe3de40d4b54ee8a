import type { Desk } from "../desk.ts";

/** The note that the demo leaves beside its prices. */
export const MADE_UP = {
  folder: "prices",
  file: "prices/README.md",
  note: "Every price, figure and headline here is made up, those under real names such as SPY and VIX too.\n",
};

export const isMadeUp = async ({ settings, store }: Desk): Promise<boolean> =>
  settings.prices === MADE_UP.folder && (await store.read(MADE_UP.file)) === MADE_UP.note;
