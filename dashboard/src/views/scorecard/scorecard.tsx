import type { ReactNode } from "react";
import type { Reply } from "../../data/api.ts";
import { useRead } from "../../data/use-read.ts";
import { Choice, PageHead, Stats } from "../../parts/panel.tsx";
import { Empty, Loaded, Notice, Warnings } from "../../parts/states.tsx";
import { useChoice } from "../../shell/address.ts";
import { inWords } from "../../wording.ts";
import { WindowScores } from "./window-scores.tsx";

type Scorecard = Reply<"/scorecard">;

function Scores({ card, days }: { card: Scorecard; days: number }): ReactNode {
  const [clean, tainted] = [card.windows, card.contaminated].map((windows) =>
    windows.find((score) => score.days === days && score.by.role.length + score.rejections.length > 0),
  );
  const counts = Object.entries(card.verdicts).filter(([, count], index) => count > 0 || index < 2);
  return (
    <>
      <Warnings texts={card.warnings} />
      <div className="panel tally">
        <Stats items={counts.map(([name, count]) => [inWords(name), count, "verdicts, at 30 days"])} />
        <p className="muted">
          A call counts for something only when it beats the base rate: how often the same call came true on any day.
          Calls made close together share their luck, so each table also says what they are worth as independent ones.
        </p>
      </div>
      {clean ? (
        <WindowScores score={clean} />
      ) : (
        <div className="panel">
          <Empty command="run">No clean verdict is {days} days old yet. Each run adds some.</Empty>
        </div>
      )}
      {tainted && (
        <>
          <Notice tone="warn" title="Kept apart">
            The model may have read how the calls below turned out, so they count for nothing above.
          </Notice>
          <WindowScores score={tainted} />
        </>
      )}
    </>
  );
}

export function ScorecardView(): ReactNode {
  const read = useRead<Scorecard>("/scorecard");
  const options = read.data?.windows.map((score) => score.days) ?? [];
  const [days, choose] = useChoice("days", options, 30);
  return (
    <>
      <PageHead
        title="Scorecard"
        aside={
          read.data && (
            <Choice
              label="Window"
              chosen={days}
              wordsFor={(count) => `${count} days`}
              options={options}
              choose={choose}
            />
          )
        }
      >
        How the committee's calls turned out.
      </PageHead>
      <Loaded read={read}>{(card) => <Scores card={card} days={days} />}</Loaded>
    </>
  );
}
