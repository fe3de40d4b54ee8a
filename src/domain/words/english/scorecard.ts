export const scorecard = {
  "scorecard.rulesDriver": "the rules driver",
  "scorecard.lastRound": "the debate's last round",
  "scorecard.firstRound": "its first",
  "scorecard.cio": "the CIO",
  "scorecard.vote": "a first-round vote",
  "scorecard.collapsed":
    "{model} said {verdict} in {share} of {verdicts} verdicts under prompt version {promptHash}. Check those prompts.",
  "scorecard.giveName": "Give a name",
  "scorecard.insightLeftOut": "An insight is left out. {cause}",
  "scorecard.leftOut": "{symbol} is left out. {cause}",
  "scorecard.rejected": "{side, select, buy{rejected buys} other{rejected sells}}",
} as const;
