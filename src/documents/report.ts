import type * as z from "zod";
import { callFresh } from "../desk/account/sync-account.ts";
import type { Desk } from "../desk/desk.ts";
import type { Operation } from "../desk/operation.ts";
import { parseInput } from "../desk/operation.ts";
import { causeOf } from "../domain/errors.ts";
import { type Document, documentOf, warningsOf } from "../domain/words/document.ts";
import type { Text } from "../domain/words/phrase.ts";

/** One of a command's flags. With no `value` it is a switch. */
export type Flag = [help: string, value?: string];

export const HOUSEHOLD_FLAG: Record<string, Flag> = {
  household: ["read the desks that household in desk.md lists, and this one, as one"],
};

/** An operation that looks, and the document that shows its result. Its line in reports.ts gives it to every connector. */
export interface Report<
  Input extends z.ZodObject = z.ZodObject,
  Result = object,
  View extends z.ZodObject = z.ZodObject,
> {
  operation: Operation<Input, Result>;
  /** For the help of the command line and of chat. */
  about: Text;
  /** Choices that change only the document. */
  view?: View;
  /** The field that follows the command's name. */
  argument?: string;
  /** The other fields of the input and of the view that a person may give. */
  flags?: Record<string, Flag>;
  /** What a document asks for unless told otherwise, where the operation itself gives more than a person would read. */
  brief?: object;
  /** What `--json` asks for unless told otherwise, since a program wants everything. */
  whole?: object;
  examples?: string[];
  document(result: Result, desk: Desk, asked: z.output<Input> & z.output<View>): Document;
  /** Called only where the owner asked for it in person: not for a model, a page that refreshes, or a job. */
  seenByOwner?(result: Result, desk: Desk, asked: z.output<Input>): Promise<void>;
}

/** Only ties a document's types to its operation's. */
export const defineReport = <Input extends z.ZodObject, Result, View extends z.ZodObject>(
  report: Report<Input, Result, View>,
): Report<Input, Result, View> => report;

export const fieldsOf = ({ operation, view }: Report): Record<string, z.ZodType> => ({
  ...operation.spec.input.shape,
  ...view?.shape,
});

export const needsArgument = (report: Report): boolean =>
  report.argument !== undefined && !fieldsOf(report)[report.argument]?.safeParse(undefined).success;

/** A report's result and its document. Only a caller that may not cause a sync passes `mayAct` as false. */
export async function callReport(
  report: Report,
  desk: Desk,
  given: Record<string, unknown>,
  mayAct = true,
): Promise<{ result: object; document(): Document; seenByOwner(): Promise<void> }> {
  const { operation, view } = report;
  const part = (ofView: boolean): Record<string, unknown> =>
    Object.fromEntries(Object.entries(given).filter(([name]) => Object.hasOwn(view?.shape ?? {}, name) === ofView));
  const input = { ...report.brief, ...part(false) };
  const asked = { ...parseInput(operation.spec.input, input), ...(view && parseInput(view, part(true))) };
  const result = await (mayAct ? callFresh(operation, desk, input) : operation.phrased(desk, input));
  const damage = await desk.journal.damage();
  const caution = warningsOf([damage && !("warnings" in result) && damage.said]);
  return {
    result,
    document: () => documentOf(caution, report.document(result, desk, asked)),
    // On a disk that is full or read-only, the report is still worth having.
    seenByOwner: async () =>
      damage ? undefined : report.seenByOwner?.(result, desk, asked).catch((error) => desk.notify(causeOf(error))),
  };
}
