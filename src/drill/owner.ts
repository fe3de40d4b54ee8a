import type { Desk } from "../desk/desk.ts";
import type { Signer } from "../desk/signing/owner-key.ts";
import { DeskError, messageOf } from "../domain/errors.ts";
import type { Ticket } from "../domain/orders/ticket.ts";
import type { Auditor } from "./auditor/auditor.ts";
import type { Machine, Process } from "./machine.ts";
import { INJECTED } from "./wires/line.ts";
import type { World } from "./world.ts";

/** The owner at one terminal. */
export interface Owner {
  world: World;
  auditor: Auditor;
  sign: Signer;
  /** Tickets that the owner has been shown, oldest first. */
  tickets: Ticket[];
  /** Most of a story is about one symbol, so that its orders get in each other's way. */
  favourite: string;
  /** Runs a command. It was `refused` if the desk said no, and `failed` if the owner cannot tell what it did. */
  run<Result>(command: string, work: (desk: Desk) => Promise<Result>): Promise<Result | "refused" | "failed">;
}

export function terminalOf(world: World, machine: Machine, auditor: Auditor): Owner["run"] {
  let current: Process | undefined;

  function outcomeOf(command: string, error: unknown): "refused" | "failed" {
    world.tell?.("desk", `ends "${command}": ${messageOf(error)}`);
    if (error instanceof DeskError && error.kind !== "failed") return "refused";
    if (
      !(error instanceof DeskError && [INJECTED, "ACCOUNT_BUSY", "NO_NETWORK", "BROKER_REFUSED"].includes(error.code))
    )
      auditor.flag("recovery", `"${command}" broke down: ${messageOf(error)}`);
    return "failed";
  }

  return async (command, work) => {
    if (current?.dead) world.tell?.("desk", "starts again");
    if (!current || current.dead) current = machine.start();
    const process = current;
    world.tell?.("owner", command);
    try {
      const result = await work(process.desk);
      return process.dead ? "failed" : result;
    } catch (error) {
      return process.dead ? "failed" : outcomeOf(command, error);
    }
  };
}
