export const plans = {
  "rules.planLine": "rules.md line {line}: {problem}",
  "rules.planAndTargets": "a desk keeps a plan or targets, and this has both. Remove one of them.",
  "rules.planHasNoShare": "the plan has no share of equity. Give it one above 0%, or remove the plan.",
  "rules.planTooLarge": "the plan's share of {share} and the cash buffer of {buffer} pass 100%. Lower one of them.",
} as const;
