import type { account as english } from "../english/account.ts";

export const account: Record<keyof typeof english, string> = {
  "account.syncFailed": "未能同步成交记录。{cause}",
  "account.linked": "此账户已绑定券商账户，只能通过该券商的接口打开。",
  "account.noAsOf": "券商账户只能按当前时间操作，不接受 --as-of。",
  "account.overdrawn": "账上现金为 {amount} {currency}。",
  "account.unprotected":
    "{symbol} 没有止损保护。请用 <run>protect {symbol} --stop PRICE</run> 设置；若不需要止损，请改用 --none。",
  "account.fractionBare":
    "{symbol} 没有止损保护。不足一股无法设置止损：请卖出，或用 <run>protect {symbol} --none</run> 确认不设止损。",
  "account.sellingBare": "{count} {symbol} 在限价卖单中，挂单期间没有止损。",
  "account.inDoubt": "订单 {id}（{order}）不确定是否已送达券商。",
  "account.held": "订单 {id}（{order}）等待你在 {broker} 的应用中确认。",
  "account.noBuy": "目前无法买入。{problem}",
  "account.unpriced": "{symbol} 没有价格，市值未知。{cause}",
  "account.lossHalted": "今日亏损已达上限",
};
