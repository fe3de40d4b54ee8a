import { type ReactNode, useState } from "react";
import type { Overview } from "../data/api.ts";
import { useConnection } from "../data/connection.ts";
import { type Read, useRead } from "../data/use-read.ts";
import { inOrder } from "./in-order.tsx";
import { type Tone, unbroken } from "./marks.tsx";

export const Notice = ({ tone, title, children }: { tone: Tone; title: string; children: ReactNode }): ReactNode => (
  <div className={`notice ${tone}`}>
    <strong>{title}</strong>
    <div>{children}</div>
  </div>
);

export const Warnings = ({ texts, title = "Note" }: { texts: string[]; title?: string }): ReactNode =>
  texts.length > 0 && (
    <Notice tone="warn" title={title}>
      {unbroken([...new Set(texts)].join("\n"))}
    </Notice>
  );

/** Something to type at a terminal. The dashboard never does it for you. */
export function Command({ words }: { words: string }): ReactNode {
  const [copied, setCopied] = useState<string | null>(null);
  const command = `countersign ${words} ${useRead<Overview>("/overview").data?.flags ?? ""}`.trimEnd();
  const copy = (): Promise<void> => navigator.clipboard.writeText(command).then(() => setCopied(command));
  return (
    <div className="command">
      <code>
        {inOrder(command.split(/(?<= )(--[\w-]+|[\d-]{10})/), (part, place) =>
          place % 2 ? <span className="whole">{part}</span> : part,
        )}
      </code>
      {isSecureContext && (
        <button type="button" onClick={copy} aria-label={`Copy ${command}`}>
          {copied === command ? "Copied" : "Copy"}
        </button>
      )}
    </div>
  );
}

export const Empty = ({ command, children }: { command?: string; children: ReactNode }): ReactNode => (
  <div className="empty">
    <p>{children}</p>
    {command && <Command words={command} />}
  </div>
);

export const Loading = (): ReactNode => (
  <div className="loading" role="status" aria-label="Loading">
    {["28%", "92%", "74%", "86%", "55%"].map((width) => (
      <span key={width} style={{ width }} />
    ))}
  </div>
);

/** Shows a read as loading, as failed, or as its last good answer. */
export function Loaded<Data>({ read, children }: { read: Read<Data>; children(data: Data): ReactNode }): ReactNode {
  const { data, problem } = read;
  // The shell says so once when the server is gone.
  const isNews = useConnection().state === "live" || !data;
  if (!data && !problem) return <Loading />;
  return (
    <>
      {problem && isNews && (
        <Notice tone="bad" title={data ? "Not up to date" : "Could not be read"}>
          {problem}
        </Notice>
      )}
      {data && children(data)}
    </>
  );
}
