import type { ReactNode } from "react";
import type { Grade, Grades } from "../../../src/domain/scorecard/grades.ts";
import { MAIN_WINDOW, WINDOWS } from "../../../src/domain/scorecard/outcomes.ts";
import { useReport } from "../data/use-report.ts";
import { Choice, PageHead, Panel } from "../parts/panel.tsx";
import { Sheets } from "../parts/sheets.tsx";
import { Loaded } from "../parts/states.tsx";
import { useChoice } from "../shell/address.ts";
import { inWords, percent, plural } from "../wording.ts";

/** Roles and regimes are put in words. A model's name is left as it is written. */
const nameOf = (name: string): string => (name === "cio" ? "CIO" : /^[a-z_-]+$/.test(name) ? inWords(name) : name);

function Interval({ name, hitRate, baseRate, tooFew, interval: [low, high] }: Grade): ReactNode {
  return (
    <div>
      <b>{nameOf(name)}</b>
      <span className={tooFew ? "interval few" : "interval"}>
        {!tooFew && <span className="span" style={{ left: percent(low), width: percent(high - low) }} />}
        <span className="base" style={{ left: percent(baseRate) }} />
        <span className="hit" style={{ left: percent(hitRate) }} />
      </span>
    </div>
  );
}

function Intervals({ by }: { by: Grades }): ReactNode {
  const groups = new Map(Object.entries(by).filter(([, grades]) => grades.length > 0));
  const options = [...groups.keys()];
  const [chosen, choose] = useChoice("by", options, options[0] ?? "");
  if (groups.size === 0) return null;
  return (
    <Panel
      title="Who was right"
      aside={<Choice label="Group by" options={options} wordsFor={inWords} chosen={chosen} choose={choose} />}
    >
      <div className="bars" role="img" aria-label="How often each was right, with its 95% interval and its base rate">
        {groups.get(chosen)?.map((grade) => (
          <Interval key={grade.name} {...grade} />
        ))}
        <div className="ticks">
          {["0%", "25%", "50%", "75%", "100%"].map((left) => (
            <span key={left} style={{ left }}>
              {left}
            </span>
          ))}
        </div>
      </div>
      <p className="footnote">
        The dot is how often it was right, within its 95% interval. The tick is the base rate: how often the same call
        came true on any day. Only an interval that clears its tick shows skill. A hollow dot has too few calls for one.
      </p>
    </Panel>
  );
}

export function ScorecardView(): ReactNode {
  const [days, choose] = useChoice<number>("days", WINDOWS, MAIN_WINDOW);
  const read = useReport("scorecard", { window: String(days) });
  const wordsFor = (count: number): string => plural(count, "day");
  return (
    <>
      <PageHead
        title="Scorecard"
        aside={<Choice label="Window" chosen={days} wordsFor={wordsFor} options={WINDOWS} choose={choose} />}
      >
        How the committee's calls turned out.
      </PageHead>
      <Loaded read={read}>
        {({ document, result }) => (
          <>
            {result.windows.map((score) => score.days === days && <Intervals key={days} by={score.by} />)}
            <Sheets document={document} />
          </>
        )}
      </Loaded>
    </>
  );
}
