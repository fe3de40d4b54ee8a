import type { Desk } from "../desk/desk.ts";
import { causeOf } from "../domain/errors.ts";
import type { Text } from "../domain/words/phrase.ts";

/** A `problem` stops some of the desk's work. A `warning` does not. `detail` says how to mend either. */
export interface Check {
  name: string;
  status: "ok" | "warning" | "problem";
  detail: Text;
}

export type Diagnosis = Omit<Check, "name">;

/** One part's checks, listed in the `doctor` command. They only look: none trades or books. */
export type Checks = (desk: Desk) => Promise<Check[]>;

/** Checks from named looks. A look that throws has found a problem. */
export const checksOf =
  (looks: Record<string, (desk: Desk) => Promise<Diagnosis>>): Checks =>
  (desk) =>
    Promise.all(
      Object.entries(looks).map(([name, look]) =>
        look(desk).then(
          (diagnosis): Check => ({ name, ...diagnosis }),
          (error: unknown): Check => ({ name, status: "problem", detail: causeOf(error) }),
        ),
      ),
    );

export const ok = (detail: Text): Diagnosis => ({ status: "ok", detail });

export const warning = (detail: Text): Diagnosis => ({ status: "warning", detail });
