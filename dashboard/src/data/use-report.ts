import type { REPORTS } from "../../../src/documents/reports.ts";
import type { PageDocument } from "../parts/document.tsx";
import { queryOf } from "../shell/address.ts";
import type { Reply } from "./api.ts";
import { type Read, useRead } from "./use-read.ts";

type ReportName = keyof typeof REPORTS;

export interface Reported<Name extends ReportName> {
  document: PageDocument;
  result: Reply<`/${Name}`>;
}

/** A report's document, with the result that a chart beside it is drawn from. */
export const useReport = <Name extends ReportName>(
  name: Name,
  asked: Record<string, string | undefined> = {},
): Read<Reported<Name>> => useRead(`/documents/${name}${queryOf({ ...asked, result: "true" })}`);
