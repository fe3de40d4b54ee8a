import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { get, Refusal } from "./api.ts";
import { type Part, useConnection } from "./connection.ts";

/** The last good answer stays while a later read fails, or while a longer list is read. */
export interface Read<Data> {
  data: Data | undefined;
  problem: string | null;
  readAt: number;
}

export const OVERVIEW = "/overview";

const PATIENCE_MS = 60_000;
const PRICES_MS = 60_000;
/** A process that is killed writes nothing, so no change would ever tell of it. */
const LIVENESS_MS = 3000;

/** A route's answer, read again when the part of the desk that it `follows` changes. See also `useOverview`. */
export function useRead<Data>(
  path: string,
  follows: Part | "nothing" = "desk",
  isRunning?: (data: Data) => boolean,
): Read<Data> {
  const { data, error, dataUpdatedAt } = useQuery<Data>({
    queryKey: [follows, path],
    queryFn: async () => (await get(path, AbortSignal.timeout(PATIENCE_MS))).json(),
    enabled: useConnection().state !== "connecting",
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) =>
      state.data && isRunning?.(state.data) ? LIVENESS_MS : (path === OVERVIEW || state.error !== null) && PRICES_MS,
  });
  const problem = error && (error instanceof Refusal ? error.message : "The server did not answer.");
  return { data, problem, readAt: dataUpdatedAt };
}
