export const account = {
  "account.syncFailed": "Fills could not be brought in. {cause}",
  "account.linked": "This desk keeps a broker's account, so it opens only with that broker's ports.",
  "account.noAsOf": "A desk at a broker lives in the present, so it takes no --as-of.",
  "account.overdrawn": "The books show {amount} {currency} in cash.",
  "account.unprotected":
    "{symbol} is UNPROTECTED. Use <run>protect {symbol} --stop PRICE</run>, or --none if it needs no stop.",
  "account.fractionBare":
    "{symbol} is UNPROTECTED. Under one share can carry no stop: sell it, or accept that with <run>protect {symbol} --none</run>.",
  "account.sellingBare": "{count} {symbol} are in a limit sell, and have no stop while it works.",
  "account.inDoubt": "Order {id} ({order}) may or may not have reached the broker.",
  "account.held": "Order {id} ({order}) waits for your tap in {broker}'s app.",
  "account.noBuy": "No buy can pass. {problem}",
  "account.unpriced": "{symbol} has no price, so its value is unknown. {cause}",
  "account.lossHalted": "today's loss went past its cap",
} as const;
