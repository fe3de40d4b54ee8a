import { formatMoney, formatPrice, formatShare, signed } from "../../domain/money/format.ts";
import type { Spoken } from "../../domain/words/phrase.ts";
import { phrase } from "../../domain/words/phrase.ts";
import type { Status } from "../account/status-of.ts";
import type { Desk } from "../desk.ts";
import { sha256 } from "../journal/chain.ts";
import { VIEW_FILES } from "./files.ts";

const table = (head: string[], rows: string[][]): string =>
  [head, head.map((_, index) => (index === 0 ? "---" : "---:")), ...rows]
    .map((cells) => `| ${cells.join(" | ")} |`)
    .join("\n");

function pageOf(status: Spoken<Status>): string {
  const { currency, positions, warnings } = status;
  const holdings = positions.map((held) => [
    held.watchOnly ? `${held.symbol} (watch only)` : held.symbol,
    held.quantity,
    formatPrice(held.averageCost),
    formatPrice(held.price),
    formatMoney(held.value, held.currency),
    signed(formatMoney(held.unrealizedGain, currency)),
    held.watchOnly ? "" : formatShare(held.weight),
    held.stop ? formatPrice(held.stop) : held.protection === "unprotected" ? "UNPROTECTED" : "none",
  ]);
  return [
    "# Portfolio",
    `A ${status.broker} desk at ${status.at}. The desk writes this page from its journal, so editing it changes nothing.`,
    table(
      ["", currency],
      [
        ["Equity", formatMoney(status.equity)],
        ["Unrealized gain", signed(formatMoney(status.unrealizedGain))],
        ["Realized gain", signed(formatMoney(status.realizedGain))],
      ],
    ),
    "## Cash",
    table(
      ["Currency", "Amount"],
      Object.entries(status.cash).map(([unit, amount]) => [unit, formatMoney(amount, unit)]),
    ),
    "## Holdings",
    holdings.length > 0
      ? table(["Symbol", "Quantity", "Average cost", "Price", "Value", "Gain", "Weight", "Stop"], holdings)
      : "None.",
    ...(warnings.length > 0
      ? ["## Needs your attention", warnings.map((warning) => `- ${warning.replace(/\s+/g, " ")}`).join("\n")]
      : []),
  ].join("\n\n");
}

/** The last line vouches for the rest, which is how an edit by hand is noticed. */
const sealed = (page: string): string => `${page}\n\n<!-- ${sha256(page).slice(0, 16)} -->`;

function wasEdited(text: string): boolean {
  const plain = text.replaceAll("\r\n", "\n").trimEnd();
  return sealed(plain.slice(0, plain.lastIndexOf("\n\n"))) !== plain;
}

export async function writePortfolio({ store, notify }: Desk, status: Spoken<Status>): Promise<void> {
  const before = await store.read(VIEW_FILES.portfolio);
  if (before && wasEdited(before)) {
    const copy = `portfolio.edited-${sha256(before).slice(0, 8)}.md`;
    await store.replace(copy, before);
    notify(phrase("desk.editedView", { file: VIEW_FILES.portfolio, copy }));
  }
  await store.replace(VIEW_FILES.portfolio, `${sealed(pageOf(status))}\n`);
}
