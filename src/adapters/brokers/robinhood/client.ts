import type { Clock } from "../../../desk/ports/clock.ts";
import { DeskError, failed } from "../../../domain/errors.ts";
import type { Order } from "../../../domain/orders/order.ts";
import type { Text } from "../../../domain/words/phrase.ts";
import { phrase } from "../../../domain/words/phrase.ts";
import { loginNeeded } from "../logins.ts";
import { refuseIfLate } from "../too-late.ts";
import type { Drift } from "./drift.ts";
import { REPLIES, type Reply, type ToolName } from "./replies.ts";
import { isAllowed } from "./tools.ts";

export type Arguments = Record<string, string | string[]>;

export interface ToolResult {
  isError?: boolean;
  structuredContent?: unknown;
  content?: { type: string; text?: string }[];
  _meta?: { rh_error_category?: unknown };
}

/** The connection. `call` rejects with `NO_NETWORK` when no reply came, whether or not the request arrived. */
export interface Wire {
  drift(): Promise<Drift[]>;
  call(name: ToolName, args: Arguments): Promise<ToolResult>;
}

/** Robinhood answered, and said no. `status` is that of the API behind the tool, where it is given. */
export class ToolRefusal extends DeskError {
  readonly status: number | null;
  /** Whether the request itself was at fault, so that nothing can have come of it. */
  readonly isClearNo: boolean;

  constructor(name: ToolName, text: string, category: unknown) {
    const detail = /"detail":\s*"([^"]*)"/.exec(text)?.[1] ?? text.replace(/<.*/s, "").slice(0, 300);
    super(
      "failed",
      "BROKER_REFUSED",
      phrase("robinhood.refused", { tool: name, detail: detail.trim().replace(/\.?$/, ".") }),
    );
    this.status = /RATE_LIMITED/.test(text) ? 429 : Number(/^API error (\d{3})/.exec(text)?.[1]) || null;
    this.isClearNo =
      this.status === null
        ? category === "invalid_request" || category === "unauthorized"
        : this.status >= 400 && this.status < 500 && ![408, 409, 429].includes(this.status);
  }
}

type Paged = "get_equity_orders" | "get_equity_positions" | "get_equity_tax_lots";

export interface Client {
  drift: Wire["drift"];
  call<Name extends ToolName>(name: Name, args?: Arguments, order?: Order): Promise<Reply<Name>>;
  /** Every page, or an error: never a part. */
  pages<Name extends Paged>(name: Name, args: Arguments): Promise<Reply<Name>[]>;
}

const ATTEMPTS = 4;
const THROTTLE_CLEARS_MS = 5000;
const RETRY_MS = 250;
const MAX_PAGES = 500;

function dataOf<Name extends ToolName>(name: Name, result: ToolResult): Reply<Name> {
  const { isError, structuredContent, content, _meta } = result;
  const text = content?.[0]?.text ?? "";
  if (isError && text.startsWith("API error 401")) throw loginNeeded(phrase("robinhood.loginRefused"));
  // A refusal's words go into the journal, and could quote the request's token.
  if (isError) throw new ToolRefusal(name, text.replace(/Bearer [^\s"]+/gi, "your login"), _meta?.rh_error_category);
  const unreadable = (where: Text): DeskError =>
    failed("BAD_REPLY", phrase("robinhood.unreadable", { tool: name, where }));
  let envelope = structuredContent;
  try {
    envelope ??= JSON.parse(text);
  } catch {
    throw unreadable(phrase("robinhood.notJson"));
  }
  const { data, error } = REPLIES[name].safeParse(Object(envelope).data);
  if (error) throw unreadable(error.issues[0]?.path.join(".") || phrase("robinhood.noData"));
  // The schema was picked by the same name.
  return data as Reply<Name>;
}

/** How long to wait before another try. An order is tried again only when it was turned away unread. */
function pauseAfter(error: unknown, attempt: number, isOrder: boolean): number | null {
  const status = error instanceof ToolRefusal ? error.status : null;
  if (status === 429) return THROTTLE_CLEARS_MS;
  const passing = (status ?? 0) >= 500 || (error instanceof DeskError && error.code === "NO_NETWORK");
  return passing && !isOrder ? RETRY_MS * attempt : null;
}

/** `next` was once an address that held the cursor, and is now the cursor itself. */
const cursorOf = (next: string): string =>
  (/^https?:/.test(next) && URL.canParse(next) && new URL(next).searchParams.get("cursor")) || next;

export function robinhoodClient(wire: Wire, clock: Pick<Clock, "now" | "sleep">): Client {
  async function patiently<Result>(work: () => Promise<Result>, isOrder = false): Promise<Result> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await work();
      } catch (error) {
        const pause = attempt < ATTEMPTS ? pauseAfter(error, attempt, isOrder) : null;
        if (pause === null) throw error;
        await clock.sleep(pause);
      }
    }
  }

  async function call<Name extends ToolName>(name: Name, args: Arguments = {}, order?: Order): Promise<Reply<Name>> {
    if (!isAllowed(name)) throw failed("TOOL_NOT_ALLOWED", phrase("robinhood.neverCalls", { tool: name }));
    return patiently(async () => {
      refuseIfLate(order, clock);
      return dataOf(name, await wire.call(name, args));
    }, name === "place_equity_order");
  }

  async function pages<Name extends Paged>(name: Name, args: Arguments): Promise<Reply<Name>[]> {
    const read = [await call(name, args)];
    for (let next = read[0]?.next; next; next = read.at(-1)?.next) {
      if (read.length >= MAX_PAGES || read.slice(0, -1).some((page) => page.next === next))
        throw failed("BAD_REPLY", phrase("robinhood.endlessPages", { tool: name }));
      read.push(await call(name, { ...args, cursor: cursorOf(next) }));
    }
    return read;
  }

  return { drift: () => patiently(wire.drift), call, pages };
}
