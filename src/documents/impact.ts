import { aFew } from "../domain/ledger/cautions.ts";
import type { RiskImpact } from "../domain/orders/ticket.ts";
import { phrase, sentences, type Text } from "../domain/words/phrase.ts";
import { money, ratio } from "./figures.ts";

/** What a card's orders do to the account's beta and to its loss to stops. */
export function impactInWords(impact: RiskImpact | undefined): Text {
  if (!impact) return "";
  const { beta, unmeasured, lossToStops: loss, currency } = impact;
  const betas = { before: ratio(beta.before), after: ratio(beta.after) };
  const losses = { before: money(loss.before, currency), after: money(loss.after, currency) };
  return sentences(
    beta.after === null
      ? phrase("risk.cardBetaUnknown")
      : unmeasured.length > 0
        ? phrase("risk.cardBetaPartly", { ...betas, symbols: aFew(unmeasured) })
        : phrase("risk.cardBeta", betas),
    loss.after !== loss.before
      ? phrase("risk.cardStops", losses)
      : loss.after !== "0" && phrase("risk.cardStopsSame", losses),
  );
}
