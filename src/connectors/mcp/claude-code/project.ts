import { homedir } from "node:os";
import { resolve } from "node:path";
import { packagePath, readTemplates } from "../../../adapters/templates.ts";
import type { Desk } from "../../../desk/desk.ts";
import { rolePrompts } from "../../../desk/runs/prompts.ts";
import { agentFiles } from "./agents.ts";
import { HOOKS, SERVER, SERVERS, SETTINGS } from "./names.ts";
import { projectSettings } from "./settings.ts";

export const jsonText = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;

/** There, `.claude/` holds the settings of all the owner's Claude Code sessions. */
export const isHomeFolder = ({ dir }: Desk): boolean => resolve(dir) === resolve(homedir());

export const NOT_AT_HOME = "A desk in your home folder cannot be a Claude Code project. Give it a folder of its own.";

/** Whole paths, since `countersign` may not be on the PATH. `--desk` keeps COUNTERSIGN_DESK from naming another desk. */
export const serverEntry = (): { command: string; args: string[]; alwaysLoad: boolean } => ({
  command: process.execPath,
  args: [packagePath("dist", "cli.js"), "mcp", "--desk", "."],
  alwaysLoad: true,
});

/** The files that make a desk a Claude Code project, as this version writes them. */
export async function projectFiles(desk: Desk): Promise<Record<string, string>> {
  const templates = readTemplates("claude-code");
  const skills = Object.entries(templates)
    .filter(([name]) => name.startsWith("skills/"))
    .map(([name, text]) => [`.claude/${name.replace(/\.md$/, "/SKILL.md")}`, text]);
  return {
    "CLAUDE.md": templates["CLAUDE.md"],
    [SERVERS]: jsonText({ mcpServers: { [SERVER]: serverEntry() } }),
    [SETTINGS]: jsonText(projectSettings()),
    [HOOKS.PreToolUse]: templates["dispatch.mjs"],
    [HOOKS.SubagentStop]: templates["last-word.mjs"],
    ...agentFiles(await rolePrompts(desk), templates),
    ...Object.fromEntries(skills),
  };
}
