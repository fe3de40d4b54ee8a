import type { ReactNode } from "react";
import type { InjectionAlert } from "../../../src/domain/committee/briefs/quarantine.ts";
import type { Spoken } from "../../../src/domain/words/phrase.ts";
import { webAddress } from "../wording.ts";
import { Panel } from "./panel.tsx";

function Source({ source, url }: Spoken<InjectionAlert>): ReactNode {
  const address = webAddress(url);
  const name = <bdi>{source ?? "an unnamed source"}</bdi>;
  return address ? (
    <a href={address} target="_blank" rel="noopener noreferrer">
      {name}
    </a>
  ) : (
    name
  );
}

export const Alerts = ({ alerts }: { alerts: Spoken<InjectionAlert>[] }): ReactNode => (
  <Panel title="Injection alerts">
    <p className="muted">
      Headlines that tried to give the analysts orders. Their words went no further than the news analyst.
    </p>
    {alerts.map((alert) => (
      <figure className="alert" key={`${alert.symbol} ${alert.quote} ${alert.url}`}>
        <blockquote>{alert.quote}</blockquote>
        <figcaption>
          <b>{alert.symbol}</b> · <Source {...alert} /> · {alert.reason}
        </figcaption>
      </figure>
    ))}
  </Panel>
);
