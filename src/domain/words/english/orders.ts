export const orders = {
  "order.notListed": "{broker} trades US shares and funds, and {symbol} is neither.",
  "order.tooFine": "{broker} takes at most {places} places of a share.",
  "order.limitOnFraction": "{broker} takes no limit on a fraction of a share. Give whole shares, or no --limit.",
} as const;
