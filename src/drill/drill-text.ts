import { formatCount } from "../domain/money/format.ts";
import { blocks, bold, dim, green, hanging, nextStep, red, table, yellow } from "../terminal/layout.ts";
import { CHECKS } from "./auditor/auditor.ts";
import type { DrillReport } from "./report.ts";

const plural = (count: number, noun: string): string => `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;

const PAINTS: Record<string, (text: string) => string> = { owner: bold, fault: yellow, auditor: red };

/** A running count at a terminal, which is gone when the last seed is done. */
export function drillProgress(seeds: number): (count: number) => void {
  let done = 0;
  return (count) => {
    done += count;
    if (process.stderr.isTTY)
      process.stderr.write(`\r\x1b[K${done < seeds ? `${formatCount(done)} of ${formatCount(seeds)} seeds` : ""}`);
  };
}

function storyText(story: NonNullable<DrillReport["story"]>): string {
  const lines = story.map(({ at, who, what }) => {
    const lead = `${dim(`${at.slice(5, 10)} ${at.slice(11, 19)}`)}  ${(PAINTS[who] ?? String)(who.padEnd(7))}  `;
    return hanging(lead, what);
  });
  return [dim("Times are in UTC. The market is open from 13:30 to 20:00."), ...lines].join("\n");
}

export function drillText(report: DrillReport): string {
  const { seeds, crashRuns, faults, orders, fills, violations, found, story } = report;
  const faultRows = Object.entries(report.faultsByKind).map(([fault, count]) => [fault, formatCount(count)]);
  const checkRows = Object.entries(CHECKS).map(([check, words]) => {
    const count = report.violationsByCheck[check];
    return [count ? red("FAILED") : green("ok"), words, count ? plural(count, "violation") : ""];
  });
  const swept = crashRuns > 0 ? `, and ${plural(crashRuns, "run")} more with a crash at each write in turn` : "";
  const met = `${plural(faults, "fault")}, ${plural(orders, "order")} placed and ${plural(fills, "fill")}`;
  const [first] = story ? [] : found;
  return blocks(
    story ? storyText(story) : table(["fault", ">injected"], faultRows),
    table(["", "", ""], checkRows),
    found.map(({ replay, message }) => hanging(red(`seed ${replay}  `), message)).join("\n"),
    hanging(
      "",
      `${plural(seeds, "seed")}${swept}: ${met}. ${violations > 0 ? `${plural(violations, "violation")}.` : "No violation."}`,
    ),
    first && nextStep("See what happened:", `drill --replay ${first.replay} --broker ${first.broker}`),
  );
}
