import { lazy, type ReactNode, Suspense, useEffect, useRef, useSyncExternalStore } from "react";
import type { Overview } from "../data/api.ts";
import { useConnection } from "../data/connection.ts";
import { useRead } from "../data/use-read.ts";
import { Command, Loaded, Loading } from "../parts/states.tsx";
import { OverviewView } from "../views/overview/overview.tsx";
import { RunsView } from "../views/runs.tsx";
import { Masthead } from "./masthead.tsx";

// The overview must not wait for the other pages.
const BacktestsView = lazy(async () => ({ default: (await import("../views/backtests.tsx")).BacktestsView }));
const HistoryView = lazy(async () => ({ default: (await import("../views/history.tsx")).HistoryView }));
const ReportsView = lazy(async () => ({ default: (await import("../views/reports.tsx")).ReportsView }));
const RunView = lazy(async () => ({ default: (await import("../views/run/run.tsx")).RunView }));
const ScorecardView = lazy(async () => ({ default: (await import("../views/scorecard/scorecard.tsx")).ScorecardView }));

/** Each page by the first word of its address, given the words after it. */
const PAGES: Record<string, { title: string; show(desk: Overview, rest: string[]): ReactNode }> = {
  "": { title: "Overview", show: (desk) => <OverviewView desk={desk} /> },
  runs: {
    title: "Runs",
    show: (desk, [id, symbol]) => (id ? <RunView key={id} id={id} symbol={symbol} desk={desk} /> : <RunsView />),
  },
  history: { title: "History", show: () => <HistoryView /> },
  backtests: { title: "Backtests", show: () => <BacktestsView /> },
  scorecard: { title: "Scorecard", show: () => <ScorecardView /> },
  reports: { title: "Reports", show: (_, [name]) => <ReportsView name={name} /> },
};

function onAddressChange(listener: () => void): () => void {
  addEventListener("hashchange", listener);
  return () => removeEventListener("hashchange", listener);
}

const Locked = (): ReactNode => (
  <div className="locked">
    <h1>This desk is private</h1>
    <p className="muted">
      Open the address that this command prints. It ends in <code>#token=…</code>, which lets this browser look and do
      nothing else. Through a tunnel, put that ending after the tunnel's own address.
    </p>
    <Command words="serve" />
  </div>
);

export function App(): ReactNode {
  const address = useSyncExternalStore(onAddressChange, () => location.hash);
  const [, asked = "", ...rest] = address.split("/");
  const name = Object.hasOwn(PAGES, asked) ? asked : "";
  const page = PAGES[name];
  const desk = useRead<Overview>("/overview");
  const isLocked = useConnection().state === "locked";
  const main = useRef<HTMLElement>(null);
  const place = `${name}/${rest[0]}`;
  const shown = useRef(place);
  useEffect(() => {
    document.title = `${page?.title} · Countersign`;
    if (shown.current === place) return;
    shown.current = place;
    scrollTo(0, 0);
    main.current?.focus({ preventScroll: true });
  }, [page, place]);
  const links = Object.entries(PAGES).map(([path, { title }]) => (
    <a key={path} href={`#/${path}`} aria-current={path === name ? "page" : undefined}>
      {title}
    </a>
  ));
  return (
    <>
      <Masthead desk={isLocked ? null : desk}>{!isLocked && <nav aria-label="Pages">{links}</nav>}</Masthead>
      <main ref={main} tabIndex={-1}>
        {isLocked ? (
          <Locked />
        ) : (
          <Loaded read={desk}>{(data) => <Suspense fallback={<Loading />}>{page?.show(data, rest)}</Suspense>}</Loaded>
        )}
      </main>
      <footer className="colophon">This page only looks: it cannot approve, order or change anything.</footer>
    </>
  );
}
