import { addAlert, removeAlert } from "../../desk/alerts/alerts.ts";
import { addedDocument, removedDocument, report } from "../../documents/alerts.ts";
import { callReport } from "../../documents/report.ts";
import { phrase } from "../../domain/words/phrase.ts";
import type { ChatCommand } from "./command.ts";

export const ALERT_COMMAND: ChatCommand = {
  names: ["alert", "提醒"],
  about: phrase("chat.about.alert"),
  usage: "add|remove? SYMBOL CONDITION?",
  async answer({ desk, args }) {
    const verb = /^(?:add|remove|list)$/i.exec(args[0] ?? "")?.[0].toLowerCase();
    const [symbol, ...words] = args.slice(verb ? 1 : 0);
    if (!symbol) return verb && verb !== "list" ? null : (await callReport(report, desk, {})).document();
    if (verb === "remove")
      return words.length > 0 ? null : removedDocument(await removeAlert.phrased(desk, { id: symbol }));
    if (verb === "list" || words.length === 0) return null;
    // A line that is copied from the terminal keeps its quotes.
    const condition = words.join(" ").replace(/^["“](.*)["”]$/, "$1");
    return addedDocument(await addAlert.phrased(desk, { symbol, condition }));
  },
};
