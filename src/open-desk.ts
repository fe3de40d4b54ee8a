import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { clockAt } from "./adapters/clock.ts";
import { closeToOthers } from "./adapters/store/desk-files.ts";
import { fileStore } from "./adapters/store/file-store.ts";
import { journalCopies } from "./adapters/store/journal-copies.ts";
import { secretStore } from "./adapters/store/secret-store.ts";
import { userFolder } from "./adapters/user-folders.ts";
import type { Desk } from "./desk/desk.ts";
import { JOURNAL_FILE } from "./desk/journal/chain.ts";
import { openJournal } from "./desk/journal/journal.ts";
import { withAssets } from "./desk/market/asset-prices.ts";
import { witnesses } from "./desk/market/witnesses.ts";
import { voiceOf } from "./desk/operation.ts";
import type { Analysts } from "./desk/ports/analysts.ts";
import type { Connect, Connection, Surroundings } from "./desk/ports/connection.ts";
import type { Prices } from "./desk/ports/prices.ts";
import type { Research } from "./desk/ports/research.ts";
import type { Statements } from "./desk/ports/statements.ts";
import { checkBinding } from "./desk/setup/binding.ts";
import { ignoreStatements, isPrivate } from "./desk/setup/git-ignore.ts";
import { badInput, causeOf, refused } from "./domain/errors.ts";
import type { WitnessOf } from "./domain/market/holdings.ts";
import { readSettings, SETTINGS_FILE, type Settings } from "./domain/settings/settings.ts";
import { shellWord } from "./domain/text.ts";
import type { Day } from "./domain/time.ts";
import type { Venue } from "./domain/trading/venue.ts";
import { venueOf } from "./domain/trading/venue.ts";
import type { Text } from "./domain/words/phrase.ts";
import { phrase, textOf } from "./domain/words/phrase.ts";

export interface OpenOptions {
  /** By default `COUNTERSIGN_DESK`, else the current folder or the nearest parent that is a desk. */
  dir?: string;
  asOf?: Day;
  /** A folder of price files, in place of Yahoo. */
  prices?: string;
  /** Ports to use in place of those that the settings choose. */
  ports?: Partial<Omit<Desk, "dir" | "settings" | "journal" | "notify">> & { notify?(message: string): void };
}

/** An adapter that is loaded by its first call, so that a command pays only for what it uses. */
function onFirstUse<Port>(load: () => Promise<Port>): () => Promise<Port> {
  let port: Promise<Port> | undefined;
  return () => (port ??= load());
}

export function openPrices(folder?: string, witnessOf?: WitnessOf): Prices {
  const prices = onFirstUse(async () =>
    folder
      ? (await import("./adapters/prices/folder-prices.ts")).folderPrices(folder, witnessOf)
      : (await import("./adapters/prices/sourced-prices.ts")).sourcedPrices(),
  );
  return {
    history: async (...asked) => (await prices()).history(...asked),
    quote: async (symbol, at) => (await prices()).quote(symbol, at),
    trySources: async () => (await prices()).trySources?.() ?? [],
  };
}

function openResearch(folder?: string): Research {
  const research = onFirstUse(async () =>
    folder
      ? (await import("./adapters/research/folder-research.ts")).folderResearch(folder)
      : (await import("./adapters/research/web-research.ts")).webResearch,
  );
  return {
    company: async (symbol, at) => (await research()).company(symbol, at),
    dates: async (symbol, at) => (await research()).dates(symbol, at),
    marketNews: async (at) => (await research()).marketNews(at),
  };
}

const statementsAdapter = async (): Promise<Statements> =>
  (await import("./adapters/statements/statements.ts")).statements;

const statements: Statements = {
  read: async (...given) => (await statementsAdapter()).read(...given),
  write: async (...given) => (await statementsAdapter()).write(...given),
};

const ANALYSTS: Record<Settings["analysts"], (settings: Settings) => Promise<Analysts>> = {
  rules: async () => (await import("./adapters/analysts/rules/rules-analysts.ts")).rulesAnalysts,
  model: async ({ model }) => (await import("./adapters/analysts/model/model-analysts.ts")).modelAnalysts(model),
};

async function connectTo({ adapter }: Venue, surroundings: Surroundings): Promise<Partial<Connection>> {
  if (!adapter) return {};
  const { connect }: { connect: Connect } = await import(`./adapters/brokers/${adapter}/connect.ts`);
  return connect(surroundings);
}

/** A broker that a program brings is real money, unless the program names its venue. */
function venueFor({ broker }: Settings, ports: NonNullable<OpenOptions["ports"]>): Venue {
  const named = venueOf(broker.name);
  return ports.venue ?? ((ports.broker || ports.custodian) && named.approval === "yes" ? venueOf("custom") : named);
}

const isDesk = (folder: string): boolean =>
  [SETTINGS_FILE, JOURNAL_FILE].some((name) => existsSync(join(folder, name)));

const nearestDesk = (folder: string): string | null =>
  isDesk(folder) ? folder : dirname(folder) === folder ? null : nearestDesk(dirname(folder));

/** The desk's folder, or null when none was named and there is none here. */
export function findDesk(dir: string | undefined = process.env.COUNTERSIGN_DESK || undefined): string | null {
  if (dir === undefined) return nearestDesk(process.cwd());
  if (isDesk(dir)) return resolve(dir);
  throw badInput("NO_DESK", phrase("desk.notOne", { dir: resolve(dir) }));
}

function requireDesk(dir?: string): string {
  const found = findDesk(dir);
  if (found) return found;
  throw badInput("NO_DESK", phrase("desk.noneHere"));
}

const deskHere = (): string | null =>
  process.env.COUNTERSIGN_DESK ? resolve(process.env.COUNTERSIGN_DESK) : nearestDesk(process.cwd());

/** What a printed command needs after it, to reach the same desk, date and prices from here. */
export function flagsOf({ dir, asOf, prices }: OpenOptions, here: string | null = deskHere()): string {
  const flags = { "--as-of": asOf, "--prices": prices, "--desk": dir && resolve(dir) !== here && dir };
  return Object.entries(flags)
    .flatMap(([flag, value]) => (value ? `${flag} ${shellWord(value)}` : []))
    .join(" ");
}

async function keepPrivate(desk: Pick<Desk, "dir" | "store" | "settings">): Promise<void> {
  await ignoreStatements(desk);
  closeToOthers(desk.dir, JOURNAL_FILE);
}

/** The one place where settings choose adapters. */
export async function openDesk({ ports = {}, ...options }: OpenOptions = {}): Promise<Desk> {
  const dir = ports.store ? (options.dir ?? ".") : requireDesk(options.dir);
  const text = await (ports.store ?? fileStore(dir)).read(SETTINGS_FILE);
  if (text === null) throw badInput("NO_DESK", phrase("file.missing", { file: join(dir, SETTINGS_FILE) }));
  const written = readSettings(text);
  const venue = venueFor(written, ports);
  const store = ports.store ?? fileStore(dir, isPrivate(venue));
  // With real money the caps are checked on these prices, so the flag must meet the signed rules as the setting does.
  const settings =
    options.prices && venue.approval === "signature" ? { ...written, prices: resolve(options.prices) } : written;
  const asOf = options.asOf ?? settings.asOf;
  if (asOf && venue.books === "broker") throw refused("NO_AS_OF", phrase("account.noAsOf"));
  const clock = ports.clock ?? clockAt(asOf);
  const flags = ports.flags ?? flagsOf(ports.store ? { ...options, dir: undefined } : options);
  const tell = ports.notify ?? ((message: string) => void process.stderr.write(`${message}\n`));
  const notify = (message: Text): void => tell(textOf(message, voiceOf({ flags })));
  const folder = options.prices ? resolve(options.prices) : settings.prices && resolve(dir, settings.prices);
  const config = ports.config ?? secretStore(userFolder("config"));
  const journal = openJournal(store, clock, notify, {
    copies: ports.store ? null : journalCopies(join(userFolder("config"), "journals"), dir),
  });
  const { opened, orders } = await journal.read();
  checkBinding(settings, opened);
  if (orders.link && venue.books !== "broker") throw badInput("WRONG_DESK", phrase("account.linked"));
  await journal.keepCopy();
  // A desk that is read-only, or somebody else's, opens all the same.
  if (isPrivate(venue) && !ports.store) await keepPrivate({ dir, store, settings: written }).catch(() => {});
  const own = { prices: openPrices(folder, witnesses(journal, settings.assets)), research: openResearch(folder) };
  const connection = await connectTo(venue, {
    settings,
    clock,
    config,
    read: journal.read,
    ...own,
    deskPrices: () => desk.prices,
  });
  // A folder of prices stands in for the broker's data too.
  const data = folder ? own : { ...own, ...connection };
  const desk: Desk = {
    dir,
    name: basename(resolve(dir)),
    settings,
    venue,
    flags,
    store,
    config,
    clock,
    journal,
    statements,
    newId: randomUUID,
    research: data.research,
    broker: connection.broker ?? null,
    custodian: connection.custodian ?? null,
    analysts: (driver) => ANALYSTS[driver](settings),
    templates: async (folder) => (await import("./adapters/templates.ts")).readTemplates(folder),
    async household() {
      if (settings.household.length === 0) return [];
      const { openHousehold } = await import("./open-household.ts");
      const shared = { config, notify: tell, ...(ports.prices && { prices: ports.prices }) };
      return openHousehold(desk, (other, only) => {
        const where = { dir: other, prices: options.prices };
        return openDesk({
          ...where,
          ports: { ...shared, ...only, flags: flagsOf({ ...where, asOf: options.asOf }, null) },
        });
      });
    },
    afterChange: () =>
      import("./write-views.ts")
        .then(({ writeViews }) => writeViews(desk))
        .catch((error: unknown) => notify(phrase("desk.staleViews", { cause: causeOf(error) }))),
    ...ports,
    notify,
    prices: withAssets(ports.prices ?? data.prices, settings.assets),
  };
  return desk;
}

/** For a process that stays up: the same desk each time, opened again when its settings have changed. */
export function deskSource(options: OpenOptions = {}): () => Promise<Desk> {
  const dir = options.ports?.store ? undefined : requireDesk(options.dir);
  const store = options.ports?.store ?? fileStore(dir ?? ".");
  // Whoever reads a command on a page or a phone will type it in some other folder.
  const flags = flagsOf({ dir, asOf: options.asOf, prices: options.prices && resolve(options.prices) }, null);
  let current: { stamp: string | null; desk: Desk } | undefined;
  return async () => {
    const stamp = await store.stamp(SETTINGS_FILE);
    if (current?.stamp !== stamp)
      current = { stamp, desk: await openDesk({ ...options, ports: { flags, ...options.ports } }) };
    return current.desk;
  };
}
