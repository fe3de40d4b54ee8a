import { dec } from "../../../src/domain/money/decimal.ts";

const invalid = (message, code = 40010001) => [422, { code, message }];
const forbidden = (message, more) => [403, { code: 40310000, message, ...more }];

const isSubPenny = (price) => price && dec(price).decimalPlaces() > (Number(price) >= 1 ? 2 : 4);

function badTerms(
  account,
  { symbol, type, qty, limit_price, stop_price, time_in_force, order_class, stop_loss, side },
) {
  if (!account.price(symbol)) return invalid(`could not find asset "${symbol}"`);
  if (!(Number(qty) > 0) || dec(qty).decimalPlaces() > 9) return invalid("qty must be > 0, with at most 9 places");
  if (Boolean(limit_price) !== (type === "limit") || Boolean(stop_price) !== (type === "stop"))
    return invalid(`these prices do not fit a ${type} order`);
  if ([limit_price, stop_price, stop_loss?.stop_price].some(isSubPenny))
    return invalid("sub-penny increment does not fulfill minimum pricing criteria", 42210000);
  if ((order_class === "oto") !== Boolean(stop_loss)) return invalid("oto orders require one exit");
  const base = Math.min(limit_price ?? Number.POSITIVE_INFINITY, account.price(symbol));
  if (stop_loss && dec(stop_loss.stop_price).plus("0.01").greaterThan(base))
    return invalid("stop_loss.stop_price must be <= base_price - 0.01", 42210000);
  if (dec(qty).isInteger()) return null;
  if (time_in_force !== "day") return invalid("fractional orders must be DAY orders", 42210000);
  if (type !== "market" || stop_loss) return invalid("fractional orders must be simple market orders", 42210000);
  if (account.wholeOnly.includes(symbol)) return forbidden(`asset "${symbol}" is not fractionable`);
  const isTiny = side === "buy" && dec(qty).times(account.price(symbol)).lessThan(1);
  return isTiny ? forbidden("cost basis must be >= minimal amount of order 1") : null;
}

/** An exit that still waits for its entry counts too: nothing says that Alpaca excuses it. */
function washTrade(account, terms) {
  const existing = account.working(terms.side === "buy" ? "sell" : "buy", terms.symbol).find((other) => {
    const [buy, sell] = terms.side === "buy" ? [terms, other] : [other, terms];
    return other.type !== "trailing_stop" && !(Number(buy.limit_price) < Number(sell.limit_price));
  });
  const reject_reason = "opposite side market/stop order exists";
  return (
    existing &&
    forbidden("potential wash trade detected. use complex orders", { existing_order_id: existing.id, reject_reason })
  );
}

/** It lends cash, and shares, unless the account's settings say not to. */
function unfunded(account, terms) {
  const { side, symbol, qty, position_intent } = terms;
  if (side === "buy") {
    const power = account.ownCash().times(account.settings.max_margin_multiplier);
    return account.costOf({ ...terms, filled_qty: 0 }).greaterThan(power) && forbidden("insufficient buying power");
  }
  if (account.held(symbol).greaterThan(0)) {
    const available = account.held(symbol).minus(account.locked(symbol));
    const figures = { available: `${available}`, held_for_orders: `${account.locked(symbol)}` };
    return (
      available.lessThan(qty) &&
      forbidden(`insufficient qty available for order (requested: ${qty}, available: ${available})`, figures)
    );
  }
  if (position_intent === "sell_to_close") return invalid("position intent mismatch", 42210000);
  return account.settings.no_shorting && forbidden("account is not allowed to short");
}

/** Alpaca's status and body when it refuses an order. */
export function refusalOf(account, terms) {
  if (account.orders.some(({ client_order_id }) => client_order_id === terms.client_order_id))
    return invalid("client_order_id must be unique");
  return badTerms(account, terms) || washTrade(account, terms) || unfunded(account, terms) || null;
}
