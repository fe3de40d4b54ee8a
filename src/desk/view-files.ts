export const VIEW_FILES = { portfolio: "portfolio.md", snapshot: "desk-state.json" } as const;
