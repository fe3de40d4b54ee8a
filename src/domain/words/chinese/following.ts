import type { following as english } from "../english/following.ts";

export const following: Record<keyof typeof english, string> = {
  "follow.stopComesOff":
    "有止损单挂着时 {broker} 不接受买单，因此会在常规交易时段先撤下止损。届时你的 {count} 股 {symbol} 没有止损保护，{howLong}。",
  "follow.seconds": "直到此单成交，通常只需几秒",
  "follow.untilClose": "直到此单成交：立即成交则只有几秒，最迟到收盘",
  "follow.untilCancelled": "直到它成交，或收盘后的第一次同步撤销它并恢复止损",
  "follow.cancelsBuy": "有买单未完成时 {broker} 不接受卖单，因此会先撤销你未完成的 {symbol} 买单。",
  "follow.cleared": "“{order}”的余量已撤销，因为它挡住了止损单或卖单。",
  "follow.following": "正在跟踪订单，以便为股份设置止损。按 Ctrl-C 则交给 <run>serve</run> 或下一次 <run>sync</run>。",
  "follow.served": "正在运行的 <run>serve</run> 会接着跟踪订单并设置止损。",
  "follow.failing": "暂时无法跟踪订单，成交的股份可能没有止损。{cause}",
  "follow.stopForTheDay": "止损随此单一同发出，但仅当日有效。成交后的第一次同步会把它换成长期有效的。",
  "follow.partFill": "若只成交一部分，这部分暂无止损，直到同步撤销余量并设置止损。",
  "follow.attached": "全部成交后止损即生效。有任何成交后，用以下命令使止损完整且长期有效：",
};
