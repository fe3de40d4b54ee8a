import type { PublicKeyCredentialCreationOptionsJSON as Options } from "@simplewebauthn/browser";
import { useMutation, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { Offered } from "../../../src/connectors/http/owner/door.ts";
import { post } from "../data/api.ts";
import { go } from "../shell/address.ts";
import { Announced, Problem, SignIn } from "./parts.tsx";
import { makePasskey } from "./passkey.ts";

const Made = ({ id, isAsked }: Offered): ReactNode => (
  <>
    <Announced>
      <h1>{isAsked ? "Confirm it at the desk" : "Your passkey is made"}</h1>
      <p className="passkey-id">{id}</p>
      <p className="muted">
        {isAsked
          ? "The terminal asks whether this page shows that id. Say yes only if the two are the same, and then sign in."
          : "The terminal shows the same id."}
      </p>
    </Announced>
    <SignIn label="Sign in with it" onDone={() => go("#/", "amend")} />
  </>
);

/** The page behind the link that `passkey add` prints. It needs no token. */
export function EnrolView({ code = "" }: { code?: string }): ReactNode {
  const making = useMutation({ mutationFn: (options: Options) => makePasskey(code, options) });
  const { data: options, error } = useQuery({
    queryKey: ["invitation", code],
    queryFn: () => post<Options>("/passkey/invitation", { code }),
    enabled: !making.data,
  });
  return (
    <div className="locked">
      {making.data ? (
        <Made {...making.data} />
      ) : (
        <>
          <h1>Add a passkey</h1>
          <p className="muted">
            With it, this device can sign in to your desk and approve its orders. Each approval takes your fingerprint,
            face or PIN.
          </p>
          {options && !error && (
            <button type="button" className="button" disabled={making.isPending} onClick={() => making.mutate(options)}>
              Make a passkey
            </button>
          )}
          <Problem error={making.error ?? error} />
        </>
      )}
    </div>
  );
}
