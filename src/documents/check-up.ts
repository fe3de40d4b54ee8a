import type { CheckUp } from "../desk/account/check-up.ts";
import type { Currency } from "../domain/money/currency.ts";
import type { Document } from "../domain/words/document.ts";
import { documentOf, labelled, nextStep, paragraph, toned, warningsOf } from "../domain/words/document.ts";
import { joined, phrase } from "../domain/words/phrase.ts";
import { money } from "./figures.ts";

export function checkUpDocument(result: CheckUp, currency: Currency): Document {
  const { account, holdings, largestBuy, capsExceeded, blockers, unprotected } = result;
  return documentOf(
    paragraph(toned("strong", phrase("login.done", { account }))),
    labelled(
      [phrase("status.equity"), money(result.equity, currency)],
      [phrase("status.cash"), money(result.cash, currency)],
      [phrase("login.buyingPower"), money(result.buyingPower, currency)],
      [phrase("login.holdings"), joined("list", holdings) || phrase("common.none")],
      [
        phrase("cap.perTrade"),
        largestBuy
          ? phrase("login.largestBuy", { amount: money(largestBuy.amount, currency), why: largestBuy.why })
          : phrase("common.unknown"),
      ],
    ),
    warningsOf([
      ...capsExceeded,
      unprotected.length > 0 && phrase("login.unprotected", { symbols: unprotected }),
      ...blockers.map((blocker) => phrase("login.blocked", { blocker })),
    ]),
    nextStep(phrase("login.check"), "doctor"),
  );
}
