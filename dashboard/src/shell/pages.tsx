import { lazy, type ReactNode } from "react";
import type { Overview } from "../data/api.ts";
import { HoldingsView } from "../views/holdings/holdings.tsx";
import { HomeView } from "../views/home/home.tsx";
import { RunsView } from "../views/runs.tsx";

// The first page must not wait for the others.
const ActView = lazy(async () => ({ default: (await import("../acts/act.tsx")).ActView }));
const EnrolView = lazy(async () => ({ default: (await import("../acts/enrol.tsx")).EnrolView }));
const TicketView = lazy(async () => ({ default: (await import("../acts/ticket.tsx")).TicketView }));
const BacktestsView = lazy(async () => ({ default: (await import("../views/backtests.tsx")).BacktestsView }));
const HistoryView = lazy(async () => ({ default: (await import("../views/history/history.tsx")).HistoryView }));
const HoldingView = lazy(async () => ({ default: (await import("../views/holdings/holding.tsx")).HoldingView }));
const PlanView = lazy(async () => ({ default: (await import("../views/plan.tsx")).PlanView }));
const RiskView = lazy(async () => ({ default: (await import("../views/risk.tsx")).RiskView }));
const TaxView = lazy(async () => ({ default: (await import("../views/tax.tsx")).TaxView }));
const ReportsView = lazy(async () => ({ default: (await import("../views/reports.tsx")).ReportsView }));
const RunView = lazy(async () => ({ default: (await import("../views/run/run.tsx")).RunView }));
const ScorecardView = lazy(async () => ({ default: (await import("../views/scorecard.tsx")).ScorecardView }));

export interface Page {
  title: string;
  /** Its place in the navigation, if it has one: a phone shows the `main` ones, and the rest under "More". */
  menu?: { group: "main" | "more" /** An SVG path of strokes, 24 wide and high. */; icon: string };
  show(desk: Overview, rest: string[]): ReactNode;
}

/** Each page by the first word of its address, given the words after it. */
export const PAGES: Record<string, Page> = {
  "": {
    title: "Brief",
    menu: { group: "main", icon: "M5 4h14v16H5zM9 9h6M9 13h6M9 17h3" },
    show: (desk) => <HomeView desk={desk} />,
  },
  holdings: {
    title: "Holdings",
    menu: { group: "main", icon: "M4 8h16v11H4zM9 8V5h6v3M4 13h16" },
    show: (desk, [symbol]) =>
      symbol ? <HoldingView key={symbol} symbol={symbol.toUpperCase()} desk={desk} /> : <HoldingsView desk={desk} />,
  },
  plan: {
    title: "Plan",
    menu: { group: "main", icon: "M12 4a8 8 0 1 0 8 8h-8zM15 4.6A8 8 0 0 1 19.4 9H15z" },
    show: (desk) => <PlanView desk={desk} />,
  },
  act: {
    title: "Act",
    menu: { group: "main", icon: "M5 19l1-4L16 5l3 3L9 18zM14 7l3 3M13 20h7" },
    show: (desk, path) => <ActView desk={desk} path={path} />,
  },
  ticket: { title: "Ticket", show: (_, [id = ""]) => <TicketView key={id} id={id} /> },
  enrol: { title: "Add a passkey", show: (_, [code]) => <EnrolView key={code} code={code} /> },
  history: {
    title: "History",
    menu: { group: "main", icon: "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16M12 8v4l3 2" },
    show: () => <HistoryView />,
  },
  risk: {
    title: "Risk",
    menu: { group: "more", icon: "M12 4l7 2.5V12c0 4-3 6.5-7 8-4-1.5-7-4-7-8V6.5z" },
    show: () => <RiskView />,
  },
  tax: {
    title: "Tax",
    menu: { group: "more", icon: "M6 4h12v16l-3-2-3 2-3-2-3 2zM9.5 13.5l5-5M9.5 8.5h.01M14.5 13.5h.01" },
    show: (desk) => <TaxView desk={desk} />,
  },
  runs: {
    title: "Runs",
    menu: { group: "more", icon: "M4 5h12v8H9l-3 3v-3H4zM16 9h4v8h-2v3l-3-3h-4v-1" },
    show: (desk, [id, symbol]) => (id ? <RunView key={id} id={id} symbol={symbol} desk={desk} /> : <RunsView />),
  },
  scorecard: {
    title: "Scorecard",
    menu: { group: "more", icon: "M4 7l2 2 3-4M4 16l2 2 3-4M13 7h7M13 16h7" },
    show: () => <ScorecardView />,
  },
  backtests: {
    title: "Backtests",
    menu: { group: "more", icon: "M4 4v16h16M8 15l4-5 3 3 5-6" },
    show: () => <BacktestsView />,
  },
  reports: {
    title: "Reports",
    menu: { group: "more", icon: "M4 5h16v14H4zM4 10h16M10 10v9" },
    show: (_, [name]) => <ReportsView name={name} />,
  },
};
