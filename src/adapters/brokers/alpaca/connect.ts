import type { Broker } from "../../../desk/ports/broker.ts";
import type { Connect, Connection, Surroundings } from "../../../desk/ports/connection.ts";
import type { Custodian } from "../../../desk/ports/custodian.ts";
import { OPENING_TIME } from "../../../domain/ledger/entries.ts";
import { isSameAction } from "../../../domain/market/splits.ts";
import { venueOf } from "../../../domain/trading/venue.ts";
import { PRICE_SOURCES, sourcedPrices } from "../../prices/sourced-prices.ts";
import { researchWith } from "../../research/web-research.ts";
import { proxiedFetch } from "../../web/web-fetch.ts";
import { isLoopback } from "../logins.ts";
import { balancesOf, idOf, readPositions, spendable, tradableAccount } from "./account.ts";
import { alpacaActivity } from "./activity.ts";
import { alpacaClient, type Client, type Fetch, isRefusal } from "./client.ts";
import { ALPACA } from "./data-service.ts";
import { inspect } from "./inspection.ts";
import { DATA_HOST, type DataAccess, dataMirror, type Keys, refuseLiveKeys, tradingHost } from "./keys.ts";
import { withLiveQuotes } from "./live-quotes.ts";
import { keyLogin } from "./login.ts";
import { alpacaNews } from "./news.ts";
import { pastLots } from "./past-lots.ts";
import { placeOrder } from "./placing.ts";
import { alpacaSource } from "./price-source.ts";
import { reviewOrder } from "./review.ts";

const isLiveDesk = ({ settings }: Pick<Surroundings, "settings">): boolean =>
  venueOf(settings.broker.name).money === "real";

/** The two ports that trade, over any client. */
export function alpacaOver(
  client: Client,
  surroundings: Pick<Surroundings, "settings" | "clock" | "deskPrices">,
): { broker: Broker; custodian: Custodian } {
  const { clock, deskPrices } = surroundings;
  const isLive = isLiveDesk(surroundings);
  const account = (): ReturnType<typeof tradableAccount> => tradableAccount(client, isLive);
  const activity = alpacaActivity(client, clock, async (symbol, day) => {
    const history = await deskPrices()
      .history(symbol, clock.now())
      .catch(() => null);
    return history?.splits.find((split) => isSameAction(split.day, day));
  });
  let lots: ReturnType<typeof pastLots> | undefined;
  return {
    broker: {
      account: () => account().then((row) => ({ id: idOf(row), buyingPower: spendable(row) })),
      review: (order) => reviewOrder(client, order),
      place: (order, again = false) => placeOrder({ client, clock, account }, order, again),
      cancel: ({ brokerId }) =>
        client.delete(`/v2/orders/${encodeURIComponent(brokerId ?? "")}`).catch((error: unknown) => {
          // It has ended, or is being cancelled already. The list says which.
          if (!isRefusal(error, 422)) throw error;
        }),
      activity,
    },
    custodian: {
      accountId: async () => idOf(await account()),
      statement: async () => balancesOf(await account(), await readPositions(client)),
      async lots(symbol) {
        // The holdings are asked about together, and share one reading of the past.
        lots ??= activity(OPENING_TIME)
          .then(pastLots)
          .finally(() => {
            lots = undefined;
          });
        return (await lots).get(symbol) ?? [];
      },
      inspect: async () => inspect(client, await account(), isLive),
    },
  };
}

export function connectWith(send: Fetch, surroundings: Surroundings): Connection {
  const { settings, clock } = surroundings;
  const isLive = isLiveDesk(surroundings);
  const host = tradingHost(isLive, settings.broker.url);
  const fitting = (keys: Keys): Keys => {
    if (!isLive) refuseLiveKeys(keys);
    return keys;
  };
  const clientWith = (keys: () => Promise<Keys>): Client => alpacaClient(send, host, () => keys().then(fitting), clock);
  const login = keyLogin(surroundings, host, isLive, async (keys) =>
    idOf(
      await tradableAccount(
        clientWith(async () => keys),
        isLive,
      ),
    ),
  );
  // A stand-in's keys are no good at Alpaca.
  const data: DataAccess = { host: isLoopback(new URL(host)) ? host : DATA_HOST, keys: login.keys };
  const sources = PRICE_SOURCES.map((source) => (source.service === ALPACA ? alpacaSource(data) : source));
  const { broker, custodian } = alpacaOver(clientWith(login.keys), surroundings);
  return {
    broker,
    custodian: { ...custodian, login },
    prices: withLiveQuotes(alpacaClient(send, dataMirror() || data.host, login.keys, clock, 1), sourcedPrices(sources)),
    research: researchWith(alpacaNews(data)),
  };
}

export const connect: Connect = (surroundings) => connectWith(proxiedFetch, surroundings);
