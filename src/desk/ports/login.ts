import type { Text } from "../../domain/words/phrase.ts";

/** How a login reaches the owner. */
export interface Dialogue {
  say(message: Text): void;
  /** Opens a page in their browser. */
  visit(address: string): void;
  /** Takes a secret as it is typed. Null with no terminal. */
  ask: ((label: Text) => Promise<string>) | null;
}

export interface Login {
  begin(dialogue: Dialogue): Promise<void>;
  /** `advice` says how to end the access itself. */
  end(): Promise<{ loggedOut: boolean; advice: Text }>;
  whereKept(): Promise<Text>;
}
