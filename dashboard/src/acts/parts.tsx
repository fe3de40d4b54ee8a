import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useEffect, useRef } from "react";
import { Refusal, type Reply } from "../data/api.ts";
import { useRead } from "../data/use-read.ts";
import { Command, Loaded, Notice } from "../parts/states.tsx";
import { NotTried, signIn } from "./passkey.ts";
import "./acts.css";

/** Brings news to the eye, and to a screen reader: on a phone it may appear far from the button. */
export function Announced({ children }: { children: ReactNode }): ReactNode {
  const place = useRef<HTMLDivElement>(null);
  useEffect(() => {
    place.current?.focus({ preventScroll: true });
    place.current?.scrollIntoView({ block: "nearest" });
  }, []);
  return (
    <div className="announced" role="status" tabIndex={-1} ref={place}>
      {children}
    </div>
  );
}

/** A lost reply is no refusal: the server may have done what was asked. */
export function Problem({ error }: { error: Error | null }): ReactNode {
  const isKnown = error instanceof Refusal || error instanceof NotTried;
  return (
    error && (
      <Announced>
        <Notice tone={isKnown ? "bad" : "warn"} title={isKnown ? "Stopped" : "No answer"}>
          {isKnown ? error.message : "The server did not answer. It may have done this: look before you try again."}
        </Notice>
      </Announced>
    )
  );
}

export function SignIn({ label, onDone }: { label: string; onDone?(): void }): ReactNode {
  const { mutate, isPending, error } = useMutation({ mutationFn: signIn, onSuccess: onDone });
  return (
    <>
      <button type="button" className="button" disabled={isPending} onClick={() => mutate()}>
        {label}
      </button>
      <Problem error={error} />
    </>
  );
}

/** Shows its children only at an address that has a passkey, and otherwise says how to get to one. */
export function WithPasskey({ children }: { children: ReactNode }): ReactNode {
  return (
    <Loaded read={useRead<Reply<"/passkeys">>("/passkeys")}>
      {({ passkeys }) => {
        const origins = [...new Set(passkeys.map(({ origin }) => origin))];
        if (origins.includes(location.origin)) return children;
        return origins.length > 0 ? (
          <div className="stack">
            <p className="muted">A passkey works only at the address where it was made.</p>
            {origins.map((origin) => (
              <a key={origin} className="button quiet" href={`${origin}/${location.hash}`}>
                Go on at {new URL(origin).host}
              </a>
            ))}
          </div>
        ) : (
          <div className="stack">
            <p className="muted">To approve and act from this page, enrol a passkey at the desk:</p>
            <Command words="passkey add" />
          </div>
        );
      }}
    </Loaded>
  );
}
