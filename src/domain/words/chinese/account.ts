import type { account as english } from "../english/account.ts";

export const account: Record<keyof typeof english, string> = {
  "account.syncFailed": "未能同步成交记录。{cause}",
  "account.linked": "此账户已绑定券商账户，只能通过该券商的接口打开。",
  "account.noAsOf": "券商账户只能按当前时间操作，不接受 --as-of。",
};
