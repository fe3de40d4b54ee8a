import type { ReactNode } from "react";
import type { Overview } from "../data/api.ts";
import { Notice, Warnings } from "./states.tsx";

/** What is wrong with the desk, above anything else that a page says of it. */
export function Attention({ desk: { halted, unprotectedWarnings, warnings } }: { desk: Overview }): ReactNode {
  return (
    <>
      {halted && (
        <Notice tone="bad" title="Halted">
          No buy can pass: {halted}
        </Notice>
      )}
      {unprotectedWarnings.map((text) => (
        <Notice key={text} tone="bad" title="Unprotected">
          {text}
        </Notice>
      ))}
      <Warnings title="Warning" texts={warnings.filter((text) => !unprotectedWarnings.includes(text))} />
    </>
  );
}
