import type { ReactNode } from "react";
import { dismissRefusal, useConnection } from "../data/connection.ts";
import { Notice } from "../parts/states.tsx";

export function RefusedLink(): ReactNode {
  const { isLinkRefused, state } = useConnection();
  return (
    isLinkRefused && (
      <div role="alert">
        <Notice tone="warn" title="That link was refused">
          Its token is mistyped, out of date, or another desk's.
          {state === "live" && " This browser keeps the access that it had."}{" "}
          <button type="button" onClick={dismissRefusal}>
            <u>Dismiss</u>
          </button>
        </Notice>
      </div>
    )
  );
}
