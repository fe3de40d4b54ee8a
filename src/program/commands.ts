import type { Command } from "commander";
import { showsReport } from "../connectors/cli/report-command.ts";
import type { Report } from "../documents/report.ts";
import { REPORTS } from "../documents/reports.ts";

type Loader = () => Promise<{ register(program: Command): void }>;

type Line = [heading: string, names: string, load: Loader];

/** The help lists these first, in this order. */
export const DAILY = ["brief", "status", "run", "tickets", "approve", "reject", "propose", "plan", "risk", "explain"];

const HEADINGS = ["Start", "Research", "Orders", "Books", "Connect"];

/** Each file of commands, with its heading in the help and the commands it holds. */
const WRITTEN: Line[] = [
  ["Start", "demo", () => import("./commands/demo.ts")],
  ["Start", "init", () => import("./commands/init.ts")],
  ["Start", "config watch", () => import("./commands/config.ts")],
  ["Start", "doctor", () => import("./commands/doctor.ts")],
  ["Start", "login logout", () => import("./commands/login.ts")],
  ["Start", "rules", () => import("../connectors/cli/commands/rules.ts")],
  ["Research", "run explain replay", () => import("../connectors/cli/commands/run.ts")],
  ["Research", "alert", () => import("../connectors/cli/commands/alert.ts")],
  ["Research", "thesis", () => import("../connectors/cli/commands/thesis.ts")],
  ["Research", "facts", () => import("../connectors/cli/commands/facts.ts")],
  ["Research", "backtest", () => import("../connectors/cli/commands/backtest.ts")],
  ["Research", "dream", () => import("../connectors/cli/commands/dream.ts")],
  ["Orders", "plan rebalance", () => import("../connectors/cli/commands/plan.ts")],
  ["Orders", "propose approve reject protect", () => import("../connectors/cli/commands/tickets.ts")],
  ["Orders", "cancel resolve sync halt resume", () => import("../connectors/cli/commands/orders.ts")],
  ["Orders", "drill", () => import("./commands/drill.ts")],

  ["Books", "tax", () => import("../connectors/cli/commands/tax.ts")],
  ["Books", "import export", () => import("../connectors/cli/commands/import.ts")],
  ["Books", "deposit withdraw record", () => import("../connectors/cli/commands/record.ts")],
  ["Books", "backup restore repair", () => import("./commands/backup.ts")],
  ["Books", "log", () => import("../connectors/cli/commands/log.ts")],

  ["Connect", "serve", () => import("./commands/serve.ts")],
  ["Connect", "passkey", () => import("../connectors/cli/commands/passkey.ts")],
  ["Connect", "jobs", () => import("./commands/jobs.ts")],
  ["Connect", "mcp", () => import("./commands/mcp.ts")],
  ["Connect", "refresh", () => import("./commands/refresh.ts")],
];

const reportLoader =
  (name: string, load: () => Promise<{ report: Report }>): Loader =>
  async () => {
    const { report } = await load();
    return { register: (program) => showsReport(program.command(name), report) };
  };

const reports = Object.entries(REPORTS).flatMap(([name, [heading, , load]]): Line[] =>
  heading ? [[heading, name, reportLoader(name, load)]] : [],
);

/** Only the one that is asked for is loaded. */
export const COMMANDS = [...reports, ...WRITTEN].sort(
  ([one], [other]) => HEADINGS.indexOf(one) - HEADINGS.indexOf(other),
);
