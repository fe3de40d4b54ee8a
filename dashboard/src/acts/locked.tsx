import type { ReactNode } from "react";
import { Command } from "../parts/states.tsx";
import { useAddress } from "../shell/address.ts";
import { EnrolView } from "./enrol.tsx";
import { SignIn } from "./parts.tsx";

/** All that a browser with no token and no sign-in is shown. Signing in leads on to the address that was asked for. */
export function LockedView(): ReactNode {
  const [page, code] = useAddress().path;
  if (page === "enrol") return <EnrolView key={code} code={code} />;
  return (
    <div className="locked">
      <h1>This desk is private</h1>
      <SignIn label="Sign in with your passkey" />
      <p className="muted">
        With no passkey, open the address that this command prints. It ends in <code>#token=…</code>, which lets a
        browser look and do nothing else. Through a tunnel, put that ending after the tunnel's own address.
      </p>
      <Command words="serve" />
    </div>
  );
}
