import type * as z from "zod";
import { callFresh } from "../../desk/account/sync-account.ts";
import type { Desk } from "../../desk/desk.ts";
import type { Access, Operation } from "../../desk/operation.ts";
import type { RoleName } from "../../domain/committee/roles/registry.ts";

export interface Form {
  lines: string[];
  /** Of the one box to tick. */
  label: string;
  /** How to do the same at a terminal. */
  otherwise: string;
}

/** The person at the client, as far as the server can reach them. */
export interface Owner {
  /** Throws unless the owner explicitly accepts. */
  confirm(form: Form): Promise<void>;
}

export interface Tool {
  name: string;
  about: string;
  input: z.ZodType;
  output: z.ZodObject;
  /** `books` and `order` pass both gates. No tool has an operation's `owner` access. */
  access: Exclude<Access, "owner"> | "order";
  /** The one role whose sub-agent holds it. Without one, it is the portfolio manager's. */
  role?: RoleName;
  /** It undoes or ends something of the owner's. */
  destructive?: boolean;
  /** The server writes its phrases out. */
  call(desk: Desk, given: unknown, owner: Owner): Promise<object>;
}

export const isGated = ({ access }: Tool): boolean => access === "books" || access === "order";

/** An operation that needs no consent, as a tool. `view` cuts its result to what a model may see. */
export function toolOf<Input extends z.ZodType, Result extends object>(
  operation: Operation<Input, Result>,
  view: (result: Result, desk: Desk) => object | Promise<object> = (result) => result,
): Tool {
  const { name, about, input, output, access } = operation.spec;
  if (access === "owner" || access === "books") throw new Error(`${name} needs the owner, so it is no plain tool.`);
  // The operation parses what it is given.
  const call: Tool["call"] = async (desk, given) =>
    view(await callFresh(operation, desk, given as z.input<Input>), desk);
  return { name, about, input, output, access, call };
}
