import type { StatementRow } from "../../domain/statement/statement.ts";
import { phrase, type Text } from "../../domain/words/phrase.ts";
import type { Reading } from "./reading.ts";

type Signs = Record<"usual" | "other", StatementRow[]>;

/** A trade goes by its side. One whose cash is signed unlike the others of that side may be a cancellation. */
export function signWatch(): { see(row: StatementRow, reading: Reading): void; mark(): Text[] } {
  const sides: Record<"buy" | "sell", Signs> = { buy: { usual: [], other: [] }, sell: { usual: [], other: [] } };
  let [isTyped, isSigned] = [false, false];
  return {
    see(row, { kind, amount, layout, fields }) {
      if (row.cancels || row.doubt || !amount || amount.isZero()) return;
      [isTyped, isSigned] = [layout.amounts === "typed", layout.signed === true];
      const [fact] = row.facts;
      // A fund takes back a reinvestment by selling the same shares at the same price.
      if (kind === "trade" && fact?.type === "trade" && fact.side === "sell" && /^reinvest/i.test(fields.action ?? ""))
        Object.assign(row, { cancels: { otherwise: row.facts }, facts: [{ ...fact, side: "buy" }] });
      if (kind !== "buy" && kind !== "sell") return;
      // A sale for less than its fee takes cash away.
      if (fact?.type === "trade" && kind === "sell" && amount.isNegative() && Number(fact.fee) > Number(fact.amount))
        return;
      sides[kind][amount.isNegative() === (kind === "buy") ? "usual" : "other"].push(row);
    },
    mark: () =>
      (["buy", "sell"] as const).flatMap((side) => {
        const { usual, other } = sides[side];
        const isOtherOdd = usual.length >= other.length || (isSigned && (usual.length > 0 || other.length === 1));
        const warning = phrase("row.otherSign", { side });
        const odd = isOtherOdd ? other : usual;
        if (isTyped) return odd.slice(0, 8).map(({ line }) => phrase("import.onLine", { line, text: warning }));
        for (const row of odd) row.cancels = { otherwise: row.facts, warning };
        return [];
      }),
  };
}
