import type { ReactNode } from "react";
import type { Overview } from "../data/api.ts";
import { Command, Notice, Warnings } from "./states.tsx";

const SHOWN_UNBOOKED = 5;

/** What is wrong with the desk, above anything else that a page says of it. */
export const Attention = ({ desk: { halted, unprotectedWarnings, warnings } }: { desk: Overview }): ReactNode => (
  <>
    {halted && (
      <Notice tone="bad" title="Halted">
        No buy can pass: {halted}
      </Notice>
    )}
    {unprotectedWarnings.length > 0 && (
      <Notice tone="bad" title="Unprotected">
        {unprotectedWarnings.join("\n")}
      </Notice>
    )}
    <Warnings title="Warning" texts={warnings.filter((text) => !unprotectedWarnings.includes(text))} />
  </>
);

/** Looking books nothing, so every page's figures may be behind the prices that it shows. */
export const Unbooked = ({ desk: { unbooked } }: { desk: Overview }): ReactNode =>
  unbooked.length > 0 && (
    <Notice tone="warn" title="Not booked yet">
      {unbooked.slice(0, SHOWN_UNBOOKED).map(({ text }) => `${text}\n`)}
      {unbooked.length > SHOWN_UNBOOKED && `And ${unbooked.length - SHOWN_UNBOOKED} more.\n`}
      The figures here are from before that, until you sync. <Command words="sync" />
    </Notice>
  );
