import { homedir } from "node:os";
import { isAbsolute, relative, resolve, sep } from "node:path";
import { userFolder } from "../../../adapters/user-folders.ts";
import { isGated } from "../tool.ts";
import { TOOLS } from "../tools.ts";
import { GATES_VARIABLE, HOOKS, hostName, MANAGER, SERVER } from "./names.ts";

/** No agent of the desk's holds these. Denying them covers a session started as some other agent. */
const OUTSIDE_TOOLS = ["Bash", "PowerShell", "Monitor", "Workflow", "WebFetch", "WebSearch"];

/** Claude Code's own agents inherit every tool, the committee's too. */
const BUILT_IN_AGENTS = ["general-purpose", "claude", "Explore", "Plan"].map((name) => `Agent(${name})`);

const OWNERS_FILES = ["rules.md", "desk.md", "strategies/**", "roles/**", "insights/**"];
const GATE_FILES = ["CLAUDE.md", ".mcp.json", ".claude/**", ".countersign/**"];
/** These quote headlines, or may hold a key. */
const UNREAD_FILES = ["journal*", "runs/**", "daily/**", "desk-state.json", ".env*"];

export const GATE_ENV = {
  [GATES_VARIABLE]: "on",
  // A background task's ending is where models have been seen to invent the user's yes.
  CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: "1",
  CLAUDE_CODE_MAX_SUBAGENT_SPAWN_DEPTH: "1",
};

/** In a rule, `~/` starts at the home folder and `//` at the root. */
function secretsPattern(): string {
  const folder = resolve(userFolder("config"));
  const fromHome = relative(homedir(), folder);
  const path = fromHome.startsWith("..") || isAbsolute(fromHome) ? `/${folder}` : `~/${fromHome}`;
  return `${path.replaceAll(sep, "/")}/**`;
}

const hookOf = (script: string): object => ({
  type: "command",
  command: process.execPath,
  args: [`\${CLAUDE_PROJECT_DIR}/${script}`],
});

export interface ProjectSettings {
  agent: string;
  enabledMcpjsonServers: string[];
  env: Record<string, string>;
  permissions: Record<"defaultMode" | "disableBypassPermissionsMode", string> &
    Record<"deny" | "ask" | "allow", string[]>;
  hooks: Record<string, object[]>;
}

export function projectSettings(): ProjectSettings {
  const inDesk = (name: string): string => `/${name}`;
  const unread = [...UNREAD_FILES.map(inDesk), secretsPattern()];
  const unwritten = [...[...OWNERS_FILES, ...GATE_FILES].map(inDesk), ...unread];
  return {
    agent: MANAGER,
    enabledMcpjsonServers: [SERVER],
    // After five seconds Claude Code would otherwise begin without the desk's tools.
    env: { ...GATE_ENV, MCP_CONNECT_TIMEOUT_MS: "60000" },
    permissions: {
      // Every tool has its rule. Auto mode would put each sub-agent's start to a classifier all the same.
      defaultMode: "default",
      disableBypassPermissionsMode: "disable",
      deny: [
        ...OUTSIDE_TOOLS,
        ...BUILT_IN_AGENTS,
        ...unwritten.map((path) => `Edit(${path})`),
        ...unread.map((path) => `Read(${path})`),
      ],
      ask: TOOLS.filter(isGated).map(({ name }) => hostName(name)),
      allow: TOOLS.filter((tool) => !isGated(tool)).map(({ name }) => hostName(name)),
    },
    hooks: {
      // A hook that fails lets the call through, unless told otherwise.
      PreToolUse: [{ matcher: "Agent", hooks: [{ ...hookOf(HOOKS.PreToolUse), onFailure: "block" }] }],
      SubagentStop: [{ matcher: "news", hooks: [hookOf(HOOKS.SubagentStop)] }],
    },
  };
}
