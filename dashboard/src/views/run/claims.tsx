import { type ReactNode, useState } from "react";
import type { Claim } from "../../../../src/domain/committee/grounding.ts";
import { type Fact, formatFact } from "../../../../src/domain/market/fact.ts";
import type { Spoken } from "../../../../src/domain/words/phrase.ts";
import { moment } from "../../wording.ts";

function Sentence({ claim: { parts, unverified }, facts }: { claim: Spoken<Claim>; facts: Fact[] }): ReactNode {
  const [opened, open] = useState<string | null>(null);
  const shown = facts.find(({ id }) => id === opened);
  const pieces = parts.map(({ text, fact }, place) =>
    fact ? (
      <button
        // biome-ignore lint/suspicious/noArrayIndexKey: a claim's pieces never move
        key={place}
        type="button"
        className="cited"
        title={facts.find(({ id }) => id === fact)?.label}
        aria-expanded={fact === opened}
        onClick={() => open(fact === opened ? null : fact)}
      >
        {text}
      </button>
    ) : (
      text
    ),
  );
  return (
    <li>
      {pieces}
      {unverified && <small className="caution">Unverified: {unverified}.</small>}
      {shown && (
        <span className="fact" role="note">
          {shown.label}: <b>{formatFact(shown)}</b>
          <small>
            <code>{shown.id}</code> · known {moment(shown.knownAt)}
          </small>
        </span>
      )}
    </li>
  );
}

/** A role's words. Each figure in them came from code, and opens the fact that it cites. */
export const Claims = ({ claims, facts }: { claims: Spoken<Claim>[]; facts: Fact[] }): ReactNode => (
  <ul className="claims">
    {[...new Map(claims.map((claim) => [claim.text, claim])).values()].map((claim) => (
      <Sentence key={claim.text} claim={claim} facts={facts} />
    ))}
  </ul>
);
