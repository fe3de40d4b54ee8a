export const alpaca = {
  "alpaca.account":
    "Alpaca {isLive, select, true{LIVE account {account}, with real money} other{paper account {account}, with pretend money}}.",
  "alpaca.wrongHost":
    "This desk trades {isLive, select, true{real money} other{pretend money}} at {own}, and broker.url is {url}. Only a stand-in on this machine can take that place, so remove broker.url from desk.md.",
  "alpaca.liveKeysOnPaper":
    "These are the keys of a live account, and this is a paper desk, so they were not used. Give it the paper keys with <run>login</run>.",
  "alpaca.noKeys": "This desk has no Alpaca keys, and APCA_API_KEY_ID and APCA_API_SECRET_KEY are not both set.",
  "alpaca.keysRefused":
    "Alpaca does not accept these keys for a {isLive, select, true{live account. Paper keys, which begin with PK, are no good here} other{paper account. Resetting that account ends its keys}}.",
  "alpaca.malformedKeys": "An Alpaca key is one word of letters and digits. Copy it again.",
  "alpaca.tryingEnvironment": "Trying the keys in APCA_API_KEY_ID and APCA_API_SECRET_KEY.",
  "alpaca.noTerminal": "There is no terminal to ask at. Set APCA_API_KEY_ID and APCA_API_SECRET_KEY.",
  "alpaca.whereKeys":
    "At app.alpaca.markets, choose your {isLive, select, true{LIVE} other{paper}} account, and generate API keys on its home page.",
  "alpaca.askId": "Key",
  "alpaca.askSecret": "Secret",
  "alpaca.inEnvironment": "The keys are those in APCA_API_KEY_ID and APCA_API_SECRET_KEY.",
  "alpaca.revoke":
    "{inEnvironment, select, true{The keys in your environment still work. } other{}}To end the access itself, make new keys at Alpaca.",
  "alpaca.refused": "Alpaca said no ({reference}): {detail}.",
  "alpaca.silent": "Alpaca did not answer ({code}). Check the network, and try again.",
  "alpaca.unreadable": "Alpaca's reply could not be read ({where}), so none of it was used.",
  "alpaca.endlessPages": "Alpaca's pages of {path} do not end, so none of them was used.",
  "alpaca.blocked":
    "Alpaca does not let the desk trade account {account} ({bars}), so it sends nothing. Stops already placed stay.",
  "alpaca.owesOption":
    "The account has written {symbol}. The desk cannot value what that owes, so it buys nothing until you close it.",
  "alpaca.queued": "Alpaca has it, and has yet to pass it to the market.",
  "alpaca.oddState": "Alpaca's {side} of {symbol} is in a state that the desk cannot follow: {state}.",
  "alpaca.noQuantity": "Alpaca's {side} of {symbol} is for a sum of money, and has no quantity until it fills.",
  "alpaca.unreadFill": "Alpaca listed a fill that could not be read.",
  "alpaca.wouldShort": "Alpaca holds {held} {symbol}, so this would sell shares that you do not have.",
  "alpaca.wouldBorrow": "It would be bought on margin: the cash of your own that is free to spend is {cash}.",
  "alpaca.notSent": "It was not sent. {cause}",
  "alpaca.earlierTry": "An earlier try reached Alpaca, which has yet to list it.",
  "alpaca.notTraded": "Alpaca does not trade {symbol}.",
  "alpaca.wholeOnly":
    "Alpaca takes only whole shares of {symbol}, and will refuse this. After <run>config set {key} 1</run>, make the ticket again.",
  "alpaca.mayBorrow":
    "The account can borrow. The desk spends only your cash, but a market buy can fill above its quote: set max_margin_multiplier to 1 in Alpaca's settings.",
  "alpaca.mayShort":
    "The account can sell short. The desk never does, and Alpaca's no_shorting setting makes sure of it.",
  "alpaca.noFractions": "Fractional trading is off at Alpaca, so it will refuse a fraction of a share.",
  "alpaca.cashOnly": "The account can neither borrow nor sell short.",
  "alpaca.otherAssets": "It also holds {symbols}, which the desk leaves out of its books and its equity.",
  "alpaca.dataNeedsKeys":
    "Alpaca has US prices and dated news for the keys of a free paper account: set APCA_API_KEY_ID and APCA_API_SECRET_KEY.",
  "alpaca.dataRefused": "Alpaca does not accept your keys for market data.",
  "alpaca.spinOffUnpriced":
    "{symbol} spun off {into} on {day}. Alpaca has no price for that, so the day's fall is counted as a loss.",
  "alpaca.noTradeToday": "No trade of {symbol} has been seen today, so its price is the close of {day}.",
} as const;
