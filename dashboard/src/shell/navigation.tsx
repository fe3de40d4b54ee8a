import { type ReactNode, useRef } from "react";
import { linkTo } from "./address.ts";
import { PAGES } from "./pages.tsx";

const Icon = ({ path }: { path: string }): ReactNode => (
  <svg viewBox="0 0 24 24" aria-hidden="true">
    <path d={path} />
  </svg>
);

/** A bar under the thumb on a phone, where "More" opens the rest, and a column beside a wide page. */
export function Navigation({ current }: { current: string }): ReactNode {
  const rest = useRef<HTMLDivElement>(null);
  const linksOf = (group: "main" | "more"): ReactNode[] =>
    Object.entries(PAGES).map(
      ([name, { title, menu }]) =>
        menu?.group === group && (
          <a
            key={name}
            href={linkTo([name])}
            aria-current={name === current ? "page" : undefined}
            onClick={() => rest.current?.togglePopover(false)}
          >
            <Icon path={menu.icon} />
            {title}
          </a>
        ),
    );
  return (
    <nav className="pages" aria-label="Pages">
      {linksOf("main")}
      <button type="button" popoverTarget="more-pages" aria-current={PAGES[current]?.menu?.group === "more"}>
        <Icon path="M4 7h16M4 12h16M4 17h16" />
        More
      </button>
      <div id="more-pages" popover="auto" ref={rest}>
        {linksOf("more")}
      </div>
    </nav>
  );
}
