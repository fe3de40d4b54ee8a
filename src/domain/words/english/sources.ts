export const sources = {
  "source.unreachable": "{source} could not be reached ({problem}). Check the network or HTTPS_PROXY.",
  "source.silent": "{source} did not answer in time.",
  "source.throttled": "{source} is limiting requests ({status}).",
  "source.answered": "{source} answered {status}.",
  "source.unreadable": "{source} sent a reply that could not be read.",
  "source.paused": "It is not asked again until {time} UTC, except by <run>doctor</run>.",
  "source.badAddress": "{variable} is not a web address. Give one such as http://127.0.0.1:8080, or unset it.",
  "source.yahooRefuses":
    "Yahoo refuses this network (403), as it does all of mainland China. Set HTTPS_PROXY, or use --prices DIR.",
  "source.tiingoRefuses": "Tiingo refused the key. Check TIINGO_API_KEY.",
  "source.tiingoNeedsKey":
    "Tiingo can stand in for Yahoo on US shares and funds, once TIINGO_API_KEY holds its free key.",
  "source.secWantsContact": "The SEC asks who is calling (403). Set COUNTERSIGN_SEC_CONTACT to your email address.",
  "source.unknownSymbol":
    "{sources} {count, plural, one{has} other{have}} no prices for {symbol}. Spell it as Yahoo does, such as BRK-B or BHP.AX.",
  "source.notListed": "{source} has no prices for {symbol}.",
  "source.behind": "{source} has not given the latest prices.",
  "source.standsIn": "Prices come from {source} instead.",
  "source.cached": "The prices are those that {source} gave {age} ago.",
  "source.age.minutes": "{count, plural, =0{under a minute} one{# minute} other{# minutes}}",
  "source.age.hours": "{count, plural, one{# hour} other{# hours}}",
  "source.age.days": "{count, plural, one{# day} other{# days}}",
  "source.dividendUnconverted":
    "{symbol}'s dividend of {day} is in {currency}, and there is no rate for that day, so it is left out.",
  "source.actionUnread":
    "{source} lists a payout or a change of shares for {symbol} on {day} that could not be valued, so it is left out.",
  "source.unexplainedFall":
    "At Tencent, {symbol} fell past the exchange's daily limit on {day}, which may be a split that it does not list.",
  "source.startsThen": "Earlier prices are left out.",
  "source.recordPrice":
    "Its prices are not used. Check it, and give the price with <run>record price {symbol} PRICE</run>.",
  "research.undated": "Withheld for want of a date: {count, plural, one{# item} other{# items}}.",
  "research.none.fundamentals": "No accounts known by {day}; anything later is withheld.",
  "research.none.earnings": "No earnings date known by {day}; anything later is withheld.",
  "research.none.news": "No recent headlines known by {day}; anything later is withheld.",
  "research.onlyToday": "Yahoo's accounts and earnings dates are today's, so they are withheld for a past date.",
  "research.noCookie": "Yahoo gave no cookie for its company pages. An ad blocker may be blocking fc.yahoo.com.",
  "research.newsNotCovered":
    "Yahoo ties no story to {symbol}, by symbol or by name. It covers listings outside the US poorly, so there may well be news.",
  "research.notAtSec": "The SEC lists no company as {symbol}.",
  "research.noFile": "The price folder has no {file}.",
  "research.notJson": "{file} is not valid JSON in UTF-8.",
  "research.badFile": "{file} is not right at {place}. {problem}",
  "research.top": "its top",
  "research.unknownName": "It has a name that is not known.",
  "research.knownAtHint": "Give a date, or a time with its zone such as 2024-03-28T13:00:00Z.",
  "research.weightHint": "Give a fraction, such as 0.25 for 25%.",
  "source.neverTraded": "{symbol} has never traded.",
  "source.noDividends":
    "Robinhood lists no past dividends, and no other source gave prices that match its own, so {symbol}'s past returns leave dividends out.",
  "source.check.priced": "{symbol} is priced to {day}.",
  "source.check.pricedBy": "{symbol} is priced to {day}, by {source}.",
  "source.check.stale": "The last price of {symbol} is from {day}.",
  "source.check.halted": "It may be halted or delisted: look in your broker's app.",
  "source.check.update": "Bring the prices up to date, or use --as-of {day}.",
  "source.check.market": "VIX, the yield, the index, the dollar and the euro are current.",
  "source.check.marketAtBroker":
    "What the broker does not give comes from Yahoo, or else from Cboe, FRED and Frankfurter.",
  "source.check.marketSources":
    "They come from Yahoo, or else from Cboe, FRED and Frankfurter. A price folder needs VIX.csv, TNX.csv, SPY.csv, DX-Y.NYB.csv and EURUSD.csv.",
  "source.check.research": "{symbol} has headlines, and accounts from {source}.",
  "source.check.abstains": "An analyst with no data abstains.",
  "source.check.noModel": "The rule-based analysts need none.",
  "source.check.modelAnswers": "{name} answers.",
  "source.check.modelAnswersFor": "{name} answers ({usage}).",
  "source.check.modelUnusable": "{name} gave a reply that cannot be used. {problem} Try a stronger model.",
  "research.byProxy": "{symbol} is priced from {proxy}, and has no accounts of its own.",
} as const;
