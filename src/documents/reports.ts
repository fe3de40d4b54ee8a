import type { Report } from "./report.ts";

type Line = [
  /** Where `--help` lists it. Null where its command does more than look, and so is written by hand. */
  heading: string | null,
  /** Its other names in chat. */
  aliases: string,
  load: () => Promise<{ report: Report }>,
];

/** Every report, by the name of its command and its routes. The command line loads only the one that is asked for. */
export const REPORTS = {
  brief: ["Start", "简报", () => import("./brief.ts")],
  status: ["Books", "balance 余额", () => import("./status.ts")],
  tickets: ["Orders", "交易单", () => import("./tickets.ts")],
  plan: [null, "方案", () => import("./plan.ts")],
  orders: ["Orders", "订单", () => import("./orders.ts")],
  history: ["Books", "流水", () => import("./history.ts")],
  lots: ["Books", "批次", () => import("./lots.ts")],
  performance: ["Books", "收益", () => import("./performance.ts")],
  risk: ["Books", "风险", () => import("./risk.ts")],
  tax: [null, "税", () => import("./tax.ts")],
  runs: ["Research", "分析记录", () => import("./run.ts")],
  thesis: [null, "理由", () => import("./thesis.ts")],
  backtests: ["Research", "回测", () => import("./backtests.ts")],
  facts: [null, "指标", () => import("./facts.ts")],
  scorecard: ["Research", "成绩", () => import("./scorecard.ts")],
  rules: [null, "strategy 策略", () => import("./rules.ts")],
  alerts: [null, "提醒列表", () => import("./alerts.ts")],
  jobs: [null, "任务", () => import("./jobs.ts")],
} satisfies Record<string, Line>;

export const loadReports = (): Promise<{ name: string; aliases: string[]; report: Report }[]> =>
  Promise.all(
    Object.entries<Line>(REPORTS).map(async ([name, [, aliases, load]]) => ({
      name,
      aliases: aliases.split(" "),
      report: (await load()).report,
    })),
  );
