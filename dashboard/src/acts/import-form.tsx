import { useMutation } from "@tanstack/react-query";
import type { ReactNode, SubmitEvent } from "react";
import { DocumentView } from "../parts/document.tsx";
import { Fields, valuesOf } from "./fields.tsx";
import type { Field } from "./forms.ts";
import { Announced, Problem } from "./parts.tsx";
import { act, NotTried } from "./passkey.ts";

const MAX_MEGABYTES = 10;

/** Each hint names the flag that the server's messages speak of. */
const OPTIONS: Field[] = [
  {
    name: "dateOrder",
    label: "Dates such as 04/10",
    kind: { "": "Tell from the file", mdy: "Month first", dmy: "Day first" },
    hint: "--date-order",
  },
  { name: "currency", label: "Currency", kind: "code", hint: "--currency, for rows that name none" },
  { name: "account", label: "Account", hint: "--account, to keep two at one broker apart" },
  { name: "symbols", label: "Tickers", hint: "--symbol, as in VWCE=VWCE.DE; OLD=NEW" },
  { name: "parents", label: "Spin-offs", hint: "--parent, as in GEV=GE" },
];

interface Upload {
  file: File;
  options: ReturnType<typeof valuesOf>;
  booking?: { commit: true; asIs: boolean };
}

const pairsOf = (typed: unknown): Record<string, string> =>
  Object.fromEntries(
    (typeof typed === "string" ? (typed.match(/[^;,]*[^;,\s]/g) ?? []) : []).map((pair) => {
      const [, from, to] = /^(.+?(?:=[FX])?)=(.+)$/i.exec(pair) ?? [];
      if (from && to) return [from.trim(), to.trim()];
      throw new NotTried(`"${pair.trim()}" needs two names with = between them.`);
    }),
  );

const base64Of = (file: File): Promise<string> =>
  new Promise((read, fail) => {
    const reader = new FileReader();
    reader.onload = () => read(typeof reader.result === "string" ? (reader.result.split(",")[1] ?? "") : "");
    reader.onerror = () => fail(new NotTried(`${file.name} has changed or moved. Choose it again.`));
    reader.readAsDataURL(file);
  });

async function send({ file, options, booking }: Upload): ReturnType<typeof act> {
  if (file.size > MAX_MEGABYTES * 1e6)
    throw new NotTried(`The page takes files of up to ${MAX_MEGABYTES} MB. Import this one at the desk.`);
  const [symbols, parents] = [pairsOf(options.symbols), pairsOf(options.parents)];
  return act("/import", { ...options, symbols, parents, ...booking, file: file.name, base64: await base64Of(file) });
}

/** What is booked is what was previewed: any change to the form takes the preview away. */
export function ImportForm(): ReactNode {
  const { mutate, reset, data, variables, error, isPending } = useMutation({ mutationFn: send });
  function preview(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    const file = new FormData(event.currentTarget).get("file");
    if (file instanceof File) mutate({ file, options: valuesOf(event.currentTarget, OPTIONS) });
  }
  const asIs = data?.bookable === "lacking";
  return (
    <form className="panel" onSubmit={preview} onChange={reset}>
      <fieldset className="stack" disabled={isPending}>
        <label className="drop">
          Drop a statement here, or choose one
          <input type="file" name="file" required />
        </label>
        <details>
          <summary>Options</summary>
          <Fields fields={OPTIONS} />
        </details>
        {!data && (
          <button type="submit" className="button">
            {isPending ? "Working…" : "Preview"}
          </button>
        )}
        <Problem error={error} />
        {data && (
          <Announced>
            <DocumentView document={data.document} />
          </Announced>
        )}
        {data?.bookable && (
          <>
            <p className="muted">This is a preview. Nothing is booked yet.</p>
            <button
              type="button"
              className={asIs ? "button quiet" : "button"}
              onClick={() => mutate({ ...variables, booking: { commit: true, asIs } })}
            >
              {asIs ? "Book it without those balances" : "Book it"}
            </button>
          </>
        )}
      </fieldset>
    </form>
  );
}
