import { lazy, type ReactNode, Suspense, useEffect, useRef } from "react";
import { RefusedLink } from "../acts/refused-link.tsx";
import { useConnection } from "../data/connection.ts";
import { useOverview } from "../data/use-overview.ts";
import { Unbooked } from "../parts/attention.tsx";
import { HeldSymbols } from "../parts/document.tsx";
import { Loaded, Loading } from "../parts/states.tsx";
import { useAddress } from "./address.ts";
import { Masthead } from "./masthead.tsx";
import { Navigation } from "./navigation.tsx";
import { PAGES } from "./pages.tsx";

const LockedView = lazy(async () => ({ default: (await import("../acts/locked.tsx")).LockedView }));

export function App(): ReactNode {
  const [asked = "", ...rest] = useAddress().path;
  const name = Object.hasOwn(PAGES, asked) ? asked : "";
  const page = PAGES[name];
  const desk = useOverview();
  const isLocked = useConnection().state === "locked";
  const main = useRef<HTMLElement>(null);
  const place = `${name}/${rest[0]}`;
  const shown = useRef(place);
  useEffect(() => {
    document.title = `${page?.title} · Countersign`;
    // The browser scrolls a place that Back returns to, and marks it by keeping this state.
    const isNew = history.state === null;
    history.replaceState("seen", "");
    if (shown.current === place) return;
    shown.current = place;
    if (isNew) scrollTo(0, 0);
    main.current?.focus({ preventScroll: true });
  }, [page, place]);
  return (
    <>
      <Masthead desk={isLocked ? null : desk} />
      {!isLocked && <Navigation current={name} />}
      <main ref={main} tabIndex={-1}>
        <RefusedLink />
        {isLocked ? (
          <Suspense>
            <LockedView />
          </Suspense>
        ) : (
          <Loaded read={desk}>
            {(data) => (
              <Suspense fallback={<Loading />}>
                <Unbooked desk={data} />
                <HeldSymbols value={new Set(data.positions.map(({ symbol }) => symbol))}>
                  {page?.show(data, rest)}
                </HeldSymbols>
              </Suspense>
            )}
          </Loaded>
        )}
      </main>
      <footer className="colophon">Nothing is sent until you approve it, with a passkey or at the terminal.</footer>
    </>
  );
}
