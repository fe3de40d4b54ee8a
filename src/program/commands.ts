import type { Command } from "commander";

type Loader = () => Promise<{ register(program: Command): void }>;

/** Each file, with its heading in the help and the commands it holds. Only the one that is asked for is loaded. */
export const COMMANDS: [heading: string, names: string, load: Loader][] = [
  ["Start", "demo", () => import("./commands/demo.ts")],
  ["Start", "init", () => import("./commands/init.ts")],
  ["Start", "config watch", () => import("./commands/config.ts")],
  ["Start", "doctor", () => import("./commands/doctor.ts")],
  ["Start", "login logout", () => import("./commands/login.ts")],
  ["Start", "rules", () => import("../connectors/cli/commands/rules.ts")],
  ["Research", "run runs explain replay", () => import("../connectors/cli/commands/run.ts")],
  ["Research", "facts", () => import("../connectors/cli/commands/facts.ts")],
  ["Research", "backtest", () => import("../connectors/cli/commands/backtest.ts")],
  ["Research", "scorecard dream", () => import("../connectors/cli/commands/scorecard.ts")],
  ["Orders", "propose tickets approve reject protect", () => import("../connectors/cli/commands/tickets.ts")],
  ["Orders", "orders cancel resolve sync halt resume", () => import("../connectors/cli/commands/orders.ts")],
  ["Orders", "drill", () => import("./commands/drill.ts")],
  ["Books", "status", () => import("../connectors/cli/commands/status.ts")],
  ["Books", "import export", () => import("../connectors/cli/commands/import.ts")],
  ["Books", "deposit withdraw record", () => import("../connectors/cli/commands/record.ts")],
  ["Books", "history lots log", () => import("../connectors/cli/commands/history.ts")],
  ["Books", "performance", () => import("../connectors/cli/commands/performance.ts")],
  ["Connect", "serve", () => import("./commands/serve.ts")],
  ["Connect", "jobs", () => import("./commands/jobs.ts")],
  ["Connect", "mcp", () => import("./commands/mcp.ts")],
  ["Connect", "refresh", () => import("./commands/refresh.ts")],
];
