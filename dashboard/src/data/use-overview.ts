import { useEffect, useRef } from "react";
import type { Overview } from "./api.ts";
import { queries } from "./connection.ts";
import { OVERVIEW, type Read, useRead } from "./use-read.ts";

/** Only the overview is read each minute. The rest of the desk is read again when that shows that time has changed it. */
export function useOverview(): Read<Overview> {
  const read = useRead<Overview>(OVERVIEW);
  const now = read.data && `${read.data.market} ${read.data.tickets.length}`;
  const seen = useRef(now);
  useEffect(() => {
    if (seen.current && seen.current !== now)
      queries.invalidateQueries(
        { queryKey: ["desk"], predicate: ({ queryKey }) => queryKey[1] !== OVERVIEW },
        { cancelRefetch: false },
      );
    seen.current = now;
  }, [now]);
  return read;
}
