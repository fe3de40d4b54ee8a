import * as z from "zod";
import type { Desk } from "../../../desk/desk.ts";
import { readFrontmatter } from "../../../domain/frontmatter.ts";

const AGENTS = ".claude/agents";
const SKILLS = ".claude/skills";

/** Each gives an agent something that its `tools` do not show. */
const WIDENING_KEYS = ["memory", "mcpServers", "hooks", "permissionMode"];

const headSchema = z.looseObject({
  name: z.string().optional(),
  tools: z.union([z.string(), z.array(z.string())]).optional(),
});

type Head = z.output<typeof headSchema>;

/** A file that cannot be read defines nothing. If it is one of the desk's, that agent is then reported as missing. */
function headOf(file: string, text: string | null): Head {
  try {
    return headSchema.parse(readFrontmatter(file, text ?? "").data);
  } catch {
    return {};
  }
}

/** `Agent(a, b)` counts as `Agent(a)` and `Agent(b)`. */
const toolsOf = ({ tools = [] }: Head): string[] =>
  [tools]
    .flat()
    .join(",")
    .replace(/Agent\(([^)]+)\)/g, (_, names: string) =>
      names
        .split(",")
        .map((name) => `Agent(${name.trim()})`)
        .join(),
    )
    .split(/[,\s]+/)
    .filter(Boolean);

async function markdownUnder(desk: Desk, path: string, depth = 4): Promise<{ file: string; head: Head }[]> {
  if (path.endsWith(".md")) return [{ file: path, head: headOf(path, await desk.store.read(path)) }];
  const names = depth > 0 ? await desk.store.list(path) : [];
  return (await Promise.all(names.map((name) => markdownUnder(desk, `${path}/${name}`, depth - 1)))).flat();
}

function widenings(file: string, head: Head, wanted: Head): string[] {
  const [held, allowed] = [toolsOf(head), toolsOf(wanted)];
  const extra = held.filter((tool) => !allowed.includes(tool));
  return [
    ...(held.length === 0 && !Array.isArray(head.tools) ? [`${file} lists no tools, so it gets them all.`] : []),
    ...(extra.length > 0 ? [`${file} adds ${extra.join(", ")}.`] : []),
    ...WIDENING_KEYS.flatMap((key) => (key in head ? `${file} sets ${key}, which widens what it can do.` : [])),
  ];
}

/** An agent is known by the name inside its file, so every file that takes one of the desk's names is judged. */
export async function agentsDrift(desk: Desk, project: Record<string, string>): Promise<string[]> {
  const [agents, skills] = [await markdownUnder(desk, AGENTS), await markdownUnder(desk, SKILLS)];
  const ours = Object.entries(project).filter(([file]) => file.startsWith(`${AGENTS}/`));
  return [
    ...ours.flatMap(([file, text]) => {
      const wanted = headOf(file, text);
      const found = agents.filter(({ head }) => head.name === wanted.name);
      return found.length === 0
        ? `${file} is missing, or does not define ${wanted.name}.`
        : found.flatMap((agent) => widenings(agent.file, agent.head, wanted));
    }),
    ...skills.flatMap(({ file, head }) =>
      "hooks" in head ? `${file} sets hooks, which could answer for the owner.` : [],
    ),
  ];
}
