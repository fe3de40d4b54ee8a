import type { settings as english } from "../english/settings.ts";

export const settings: Record<keyof typeof english, string> = {
  "init.cashIsBrokers": "{broker} 账户以 {currency} 计价，现金以券商为准，请去掉 --cash 和 --currency。",
  "init.approvalUnneeded": "--approval 只适用于发送真实订单的账户。",
};
