import { type ReactNode, useLayoutEffect, useState } from "react";
import type { Overview } from "../data/api.ts";
import { useConnection } from "../data/connection.ts";
import { useBeat } from "../data/use-beat.ts";
import type { Read } from "../data/use-read.ts";
import mark from "../mark.svg";
import { Badge } from "../parts/marks.tsx";
import { ago, longDay } from "../wording.ts";

function Money({ money, books, title }: Overview["venue"]): ReactNode {
  if (money === "pretend") return <Badge>Paper money</Badge>;
  return books === "owner" ? (
    <Badge tone="warn">Real money · by hand</Badge>
  ) : (
    <Badge tone="bad">Real money · {title}</Badge>
  );
}

const THEME_KEY = "countersign-theme";

function ThemeSwitch(): ReactNode {
  const [theme, setTheme] = useState(() => localStorage.getItem(THEME_KEY));
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme ?? "";
  }, [theme]);
  function flip(): void {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const next = (theme || system) === "dark" ? "light" : "dark";
    // Going back to the system's look follows the system again.
    const kept = next === system ? "" : next;
    localStorage.setItem(THEME_KEY, kept);
    setTheme(kept);
  }
  return (
    <button type="button" className="theme" onClick={flip} aria-label="Switch between light and dark">
      <svg viewBox="0 0 16 16" width="16" height="16" aria-hidden="true">
        <circle cx="8" cy="8" r="6.25" fill="none" stroke="currentColor" strokeWidth="1.5" />
        <path d="M8 2a6 6 0 0 1 0 12z" fill="currentColor" />
      </svg>
    </button>
  );
}

/** On every page: whose money this is, and how old the figures are. */
export function Masthead({ desk }: { desk: Read<Overview> | null }): ReactNode {
  const isLost = useConnection().state === "lost";
  const now = useBeat(5000);
  const data = desk?.data;
  const age = ago(now - (desk?.readAt || now));
  return (
    <header className="masthead">
      <div className="bar">
        <span className="brand">
          <img src={mark} alt="" width="24" height="24" />
          Countersign
        </span>
        {data && (
          <span className="age">
            {data.pinned && `Pinned to ${longDay(data.day)} · `}
            {data.pricesFrom &&
              !(data.pinned && data.pricesFrom === data.day) &&
              `Prices of ${longDay(data.pricesFrom)} · `}
            {isLost ? "Offline, read" : "Read"} {age}
          </span>
        )}
        <span className="money">
          {data?.halted && <Badge tone="bad">Halted</Badge>}
          {data?.madeUp && <Badge tone="warn">Made-up market</Badge>}
          {data && <Money {...data.venue} />}
        </span>
        <ThemeSwitch />
      </div>
      {isLost && data && (
        <p className="lost" role="alert">
          <b>Not up to date.</b> {desk.problem} This is the last good state, and the page keeps trying.
        </p>
      )}
    </header>
  );
}
