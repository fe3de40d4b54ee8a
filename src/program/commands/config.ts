import { resolve } from "node:path";
import type { Command } from "commander";
import { stringify } from "yaml";
import { action, examples } from "../../connectors/cli/action.ts";
import { getSetting, setSetting } from "../../desk/setup/config.ts";
import { watch, watchlist } from "../../desk/setup/watch.ts";
import { badInput } from "../../domain/errors.ts";

const written = (value: unknown): string =>
  value === null ? "not set" : typeof value === "object" ? stringify(value).trimEnd() : String(value);

export function register(program: Command): void {
  program
    .command("config [get|set|unset] [key] [value]")
    .description("read or change a setting of desk.md")
    .addHelpText(
      "after",
      examples("config get", "config set model.provider deepseek", "config set assets.GOLD.proxy GC=F"),
    )
    .action(
      action(async ({ args: [verb = "get", key, value], open }) => {
        if (verb === "get" && value === undefined) {
          const result = await getSetting(await open(), { key });
          return { json: result, text: () => written(result.value) };
        }
        if (verb !== (value === undefined ? "unset" : "set"))
          throw badInput("USAGE", "Use config get [KEY], config set KEY VALUE or config unset KEY.");
        // A path typed here is from the current folder, and one in desk.md is from the desk's.
        const result = await setSetting(await open(), {
          key,
          value: key === "prices" && value ? resolve(value) : (value ?? null),
        });
        // The agents' prompts name the language.
        if (key === "language")
          await (await import("../../connectors/mcp/claude-code/refresh.ts")).followSettings(await open());
        return { json: result, text: () => `${key}: ${value ?? written(result.value)}` };
      }),
    );

  program
    .command("watch [add|remove] [symbol]")
    .description("show or change the watchlist")
    .addHelpText("after", examples("watch add COST", "watch remove XOM"))
    .action(
      action(async ({ args: [verb, symbol], open }) => {
        const desk = await open();
        const result = await (verb ? watch(desk, { action: verb, symbol }) : watchlist(desk, {}));
        return {
          json: result,
          text: () => [`Watching: ${result.watchlist.join(", ") || "nothing"}`, ...result.unclear].join("\n"),
        };
      }),
    );
}
