import { type Fields, hasValue, IS_INTERNAL, type Layout } from "../layout.ts";

/** "ACME/USD", and after it a split's ratio. A contract for difference is its own holding, whose cost is its margin. */
function securityIn(details: string, assetType: string, position: string): Fields {
  const [, ticker, listedIn] = /^([\w.-]+)\/([A-Z]{3})\b/i.exec(details) ?? [];
  if (/^cfd$/i.test(assetType) || / x\d+$/i.test(details))
    return { symbol: `CFD-${position}`, instrument: "other", name: ticker && `${ticker} CFD` };
  if (!ticker) return {};
  return /^crypto/i.test(assetType)
    ? { symbol: `${ticker}-${listedIn}` }
    : { symbol: ticker.replace(/\.US$/i, ""), listedIn };
}

/** The Account Activity sheet of its account statement. Every amount is in dollars, whatever a share is quoted in. */
export const ETORO: Layout = {
  format: "etoro",
  broker: "eToro",
  needs: ["date", "type", "details", "amount", "realizedequitychange", "positionid"],
  columns: {
    date: "date",
    action: "type",
    note: "details",
    quantity: "units unitscontracts",
    amount: "amount",
    id: "positionid",
  },
  amounts: "net",
  currency: "USD",
  dateOrder: "dmy",
  bareSymbols: true,
  kinds: [
    [/^open position/i, "buy"],
    [/^position closed/i, "sell"],
    [/^(start|stop) copy|mirror|^included$/i, IS_INTERNAL],
    [/^corp action: split/i, "ratio"],
    [/^dividend/i, "dividend"],
    [/^interest/i, "interest"],
    [/fee|refund|commission|sdrt|stamp duty/i, "fee"],
    [/^(staking|airdrop|bonus|cashback|compensation)/i, "other"],
    [/^withdraw(al)?( request)?$/i, "withdrawal"],
    [/^(deposit|transfer)/i, "transfer"],
  ],
  derive({ action = "", note = "", id = "", quantity }, cell) {
    const change = cell("realizedequitychange");
    // A conversion fee that leaves the equity as it was is part of the deposit or the withdrawal beside it.
    if (/conversion fee/i.test(action) && !hasValue(change)) return { action: "included" };
    const security = securityIn(note, cell("assettype"), id);
    if (/position/i.test(action)) return security;
    if (/split/i.test(action))
      return { ...security, ratio: /[\d.]+:[\d.]+/.exec(note)?.[0] ?? "?", amount: "", quantity };
    // Older statements give a charge without its sign.
    return {
      ...security,
      instrument: undefined,
      quantity: "",
      ...(/fee/i.test(action) && hasValue(change) && { amount: change }),
    };
  },
};
