import type { PortfolioRisk, SymbolRisk } from "../../domain/committee/inputs.ts";
import { valueAt } from "../../domain/market/bars.ts";
import { orNull } from "../../domain/market/statistics.ts";
import { LEAST_RETURNS } from "../../domain/risk/market-risk.ts";
import { jointOf } from "../../domain/risk/track.ts";
import type { AccountView } from "../account/read-account.ts";
import type { Desk } from "../desk.ts";
import { type AtRisk, atRiskIn, measureAll } from "../risk/at-risk.ts";
import { riskOfAll } from "../risk/risk-of.ts";

/** The figures of `risk`, and how each of `symbols` stands to the rest of the account, whether it is held or not. */
export async function portfolioRisk(desk: Desk, view: AccountView, symbols: string[]): Promise<PortfolioRisk> {
  const held = atRiskIn(desk, view);
  const blank = { desk, currency: view.account.currency, value: 0, isListed: true, lossToStop: "0", withoutStop: "0" };
  const unheld = symbols.flatMap((symbol): AtRisk[] =>
    held.some((item) => item.symbol === symbol) ? [] : [{ ...blank, symbol }],
  );
  const [risk, { measured }] = await Promise.all([
    riskOfAll(desk, held, view.account.equity),
    measureAll(desk, [...held, ...unheld]),
  ]);
  const parts = [...measured.values()];
  function ofSymbol(symbol: string): SymbolRisk {
    const own = parts.find(({ name }) => name === symbol);
    const others = parts.filter((part) => part !== own && part.value !== 0);
    const rest = own?.returns.map((_, day) =>
      others.reduce((gain, { value, returns }) => gain + (value * valueAt(returns, day) || 0), 0),
    );
    const joint = own && rest && jointOf(own.returns, rest);
    return {
      beta: orNull(own?.beta ?? Number.NaN),
      riskShare: risk.holdings.find((holding) => holding.symbol === symbol)?.riskShare ?? null,
      correlation:
        joint && joint.count >= LEAST_RETURNS
          ? orNull(joint.covariance / Math.sqrt(joint.variances[0] * joint.variances[1]))
          : null,
    };
  }
  const replays = risk.scenarios.flatMap((scenario) => scenario.return ?? []);
  return {
    beta: risk.beta,
    volatility: risk.volatility,
    lossToStops: risk.lossToStopsShare,
    worstReplay: replays.length === risk.scenarios.length ? Math.min(...replays) : null,
    symbols: Object.fromEntries(symbols.map((symbol) => [symbol, ofSymbol(symbol)])),
  };
}
