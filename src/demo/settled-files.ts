const BREAKOUT = `---
about: Buys a new high in a rising stock, and holds it while the rise lasts.
params: { window: 40 }
enter:
  a new high: close > highest(high, window)[1]
  a rising trend: sma(50) > sma(50)[10]
exit:
  the run is over: close < lowest(low, 30)[1]
stop: 7%
size: { risk: 0.6% }
requires:
  a business that is at least sound: fundamentalScore >= 0
  a company that the market already favours: peRatio >= 20
  no injection attempt in the news: injectionAlerts == 0
---

A stock at a new high has no trapped sellers above it. Most of these trades lose a little, and a few pay for the rest.
`;

/** What an owner of some months would have added: a strategy of their own. */
export const SETTLED_FILES = { "strategies/breakout.md": BREAKOUT };
