import { useMutation } from "@tanstack/react-query";
import { type ReactNode, type SubmitEvent, useRef } from "react";
import { DocumentView } from "../parts/document.tsx";
import { go, linkTo } from "../shell/address.ts";
import { Fields, valuesOf } from "./fields.tsx";
import type { Form } from "./forms.ts";
import { Announced, Problem } from "./parts.tsx";
import { act } from "./passkey.ts";

/** An entry `booksOnce`: sent again after a lost reply, it has the same key. */
export function ActForm({ form: { path, submit, fields }, booksOnce }: { form: Form; booksOnce?: true }): ReactNode {
  const key = useRef(crypto.randomUUID());
  const { mutate, data, error, isPending } = useMutation({ mutationFn: (values: object) => act(path, values) });
  function send(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    const form = event.currentTarget;
    mutate(
      { ...valuesOf(form, fields), key: booksOnce && key.current },
      {
        onSuccess({ made }) {
          key.current = crypto.randomUUID();
          if (booksOnce) form.reset();
          if (made) go(linkTo(made));
        },
      },
    );
  }
  return (
    <form className="panel stack" onSubmit={send}>
      <Fields fields={fields} />
      <button type="submit" className={path === "/halt" ? "button bad" : "button"} disabled={isPending}>
        {isPending ? "Working…" : submit}
      </button>
      <Problem error={error} />
      {data && (
        <Announced>
          <DocumentView document={data.document} />
        </Announced>
      )}
    </form>
  );
}
