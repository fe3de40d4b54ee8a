import type { Flag } from "../../documents/report.ts";
import { callReport, fieldsOf, needsArgument, type Report } from "../../documents/report.ts";
import { loadReports } from "../../documents/reports.ts";
import type { ChatCommand } from "./command.ts";

/** A phone wants fewer rows than a terminal. */
const SHORTER: Record<string, object> = { history: { limit: 10 }, runs: { limit: 5 } };

/** Chat's words have no names, so a flag that takes any words at all would take the symbol too. */
const flagsOf = ({ flags = {} }: Report): [string, Flag][] =>
  Object.entries(flags).filter(([, [, value]]) => value !== "words");

/** A switch is given by its name. Any other word goes to the first field that takes it, or else to the argument. */
function fieldsFrom(report: Report, words: string[]): Record<string, unknown> | null {
  const { argument } = report;
  const given: Record<string, unknown> = {};
  for (const word of words) {
    const takes = ([name, [, value]]: [string, Flag]): boolean =>
      !(name in given) &&
      (value ? Boolean(fieldsOf(report)[name]?.safeParse(word).success) : name === word.toLowerCase());
    const [name = argument, [, value] = ["", "argument"]] = flagsOf(report).find(takes) ?? [];
    // A bare number that no flag takes is more likely a slip than a symbol.
    if (!name || name in given || (name === argument && !needsArgument(report) && /^[-+]?\d+$/.test(word))) return null;
    given[name] = value ? word : true;
  }
  return given;
}

function usageOf(report: Report): string {
  const flags = flagsOf(report).map(([name, [, value]]) => `${value?.toUpperCase() ?? name}?`);
  const argument = report.argument ? [`${report.argument.toUpperCase()}${needsArgument(report) ? "" : "?"}`] : [];
  return [...argument, ...flags].join(" ");
}

export const REPORT_COMMANDS = (await loadReports()).map(
  ({ name, aliases, report }): ChatCommand => ({
    names: [...aliases.filter((alias) => /^\w/.test(alias)), name, ...aliases],
    about: report.about,
    usage: usageOf(report),
    async answer({ desk, args }) {
      const given = fieldsFrom(report, args);
      if (!given || (needsArgument(report) && args.length === 0)) return null;
      const { document, seenByOwner } = await callReport(report, desk, { ...SHORTER[name], ...given });
      await seenByOwner();
      return document();
    },
  }),
);
