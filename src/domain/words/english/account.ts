export const account = {
  "account.syncFailed": "Fills could not be brought in. {cause}",
  "account.linked": "This desk keeps a broker's account, so it opens only with that broker's ports.",
  "account.noAsOf": "A desk at a broker lives in the present, so it takes no --as-of.",
} as const;
