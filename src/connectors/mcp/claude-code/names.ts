export const SERVER = "countersign";
export const MANAGER = "portfolio-manager";
export const SETTINGS = ".claude/settings.json";
export const LOCAL_SETTINGS = ".claude/settings.local.json";
export const SERVERS = ".mcp.json";

/** The scripts that keep the portfolio manager and the roles from talking, by the event that runs each. */
export const HOOKS = { PreToolUse: ".claude/hooks/dispatch.mjs", SubagentStop: ".claude/hooks/last-word.mjs" };

/** Set by the settings file and inherited by the server, which can so tell whether Claude Code took that file. */
export const GATES_VARIABLE = "COUNTERSIGN_GATES";

/** A tool of ours, as Claude Code names it. */
export const hostName = (tool: string): string => `mcp__${SERVER}__${tool}`;
