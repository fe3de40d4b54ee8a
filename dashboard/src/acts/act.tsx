import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { type Overview, session } from "../data/api.ts";
import { Choice, PageHead } from "../parts/panel.tsx";
import { go, linkTo } from "../shell/address.ts";
import { ActForm } from "./act-form.tsx";
import { ENTRIES, FORMS, type Form } from "./forms.ts";
import { ImportForm } from "./import-form.tsx";
import { WithPasskey } from "./parts.tsx";
import { signOut } from "./passkey.ts";

type Heading = Pick<Form, "title" | "about">;

const BOOKS = {
  record: { title: "Record an entry", about: "A trade, a deposit, a dividend or anything else that happened." },
  import: { title: "Import a statement", about: "Shows what a broker's file would book, before you book it." },
} satisfies Record<string, Heading>;

function Menu({ desk }: { desk: Overview }): ReactNode {
  const { halt, ...others } = FORMS;
  const shown = { ...others, ...(desk.venue.books !== "broker" && BOOKS), halt };
  const leaving = useMutation({ mutationFn: signOut });
  return (
    <>
      <PageHead title="Act">Rules, settings and lifting a halt stay at the terminal.</PageHead>
      <WithPasskey>
        <ul className="acts">
          {Object.entries(shown).map(([name, heading]) => (
            <li key={name}>
              <a className="panel" href={linkTo(["act", name])}>
                <b>{heading?.title}</b>
                <small>{heading?.about}</small>
              </a>
            </li>
          ))}
        </ul>
        {session() && (
          <button type="button" className="button quiet" onClick={() => leaving.mutate()}>
            Sign out
          </button>
        )}
      </WithPasskey>
    </>
  );
}

const Sheet = ({ heading: { title, about }, children }: { heading: Heading; children: ReactNode }): ReactNode => (
  <>
    <PageHead title={title}>{about}</PageHead>
    <WithPasskey>{children}</WithPasskey>
  </>
);

function Entry({ kind }: { kind: string }): ReactNode {
  const [chosen, form] = Object.entries(ENTRIES).find(([name]) => name === kind) ?? ["trade", ENTRIES.trade];
  return (
    form && (
      <Sheet heading={{ ...BOOKS.record, about: form.about }}>
        <Choice
          label="Kind of entry"
          options={Object.keys(ENTRIES)}
          chosen={chosen}
          choose={(name) => go(linkTo(["act", "record", name]), "amend")}
          wordsFor={(name) => ENTRIES[name]?.title ?? name}
        />
        <ActForm key={chosen} form={form} booksOnce />
      </Sheet>
    )
  );
}

function pageOf(desk: Overview, [name = "", kind = ""]: string[]): ReactNode {
  if (name === "record") return <Entry kind={kind} />;
  const form = Object.hasOwn(FORMS, name) && FORMS[name];
  if (!form && name !== "import") return <Menu desk={desk} />;
  return <Sheet heading={form || BOOKS.import}>{form ? <ActForm key={name} form={form} /> : <ImportForm />}</Sheet>;
}

/** What the owner can do from the page. Each form asks for the passkey when it is sent, unless it was given lately. */
export const ActView = ({ desk, path }: { desk: Overview; path: string[] }): ReactNode => (
  <div className="narrow">{pageOf(desk, path)}</div>
);
