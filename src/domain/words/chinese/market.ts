import type { market as english } from "../english/market.ts";

export const market: Record<keyof typeof english, string> = {
  "market.noPriceYet": "{symbol} 在 {day} 及之前没有价格。",
  "market.startsOn": "它的价格从 {day} 开始。",
  "market.someBars": "来自 {source} 的 {symbol} 在 {days} 的 {count} 根日线",
  "market.manyBars": "来自 {source} 的 {symbol} 的 {count} 根日线（最近为 {days}）",
  "market.outside": "{which}已被搁置：收盘价不在当天的最高价与最低价之间。",
  "market.offLevel": "{which}已被搁置：价格与其他日期相差数十倍以上，像是混用了便士与英镑。",
  "market.repaired": "{which}已修正：价格与前后相差 100 倍，像是混用了便士与英镑。",
  "market.mixedBases":
    "{source} 不能用于 {symbol}：{total} 根日线中有 {count} 根的收盘价不在最高价与最低价之间，像是只有部分列经过复权。请重新下载，并使所有价格口径一致。",
  "market.oddDividend": "来自 {source} 的 {symbol} 在 {day} 的每股股息 {amount} 已被搁置：价格中看不出这样的派息。",
  "market.splitNotInPrices":
    "账本记录 {symbol} 在 {day} 按 {ratio} 拆股，但 {source} 中没有这次拆股，且与你此前的成交价一致。请核对拆股的日期和比例，以及那些成交价。",
  "market.basisUntold":
    "无法判断 {source} 是否已按 {symbol} 在 {day} 的 {ratio} 拆股复权，因此不使用该日之前的价格。请重新下载到今天为止、带拆股列的文件。",
  "market.otherShares":
    "你在 {day} 以 {price} 交易了 {symbol}，可见 {source} 似乎已按一次 {ratio} 拆股复权，而账本中没有这次拆股。请使用 <run>record split {word} {ratio} --date DATE</run>；若持股数量本来就对，则记为 1:1。若是成交价输错了，请冲销该笔交易。",
  "market.otherUnit":
    "你在 {day} 以 {price} 交易了 {symbol}，与 {source} 中的价格之比为 {ratio}。其中一个单位有误：交易按英镑记账，而伦敦的价格文件按便士读取。",
  "market.suspectedSplit":
    "{symbol} 在 {day} 的变动像是一次 {ratio} 拆股，而 {source} 没有列出，因此按真实涨跌计算。若确是拆股，请改用带复权收盘价或拆股列的文件。",
  "market.unknownExchange": "{symbol} 的交易所后缀无法识别，不知道它的货币。",
  "market.noFolder": '{folder} 处没有价格文件夹。请检查 --prices 或 desk.md 中的 "prices"。',
  "market.noFile": "没有 {symbol} 的价格：{folder} 中没有 {file}。",
  "market.addFile": "请检查代码，或添加该文件。",
  "market.noHeader": '{file} 没有包含日期和收盘价的表头，例如 "date,open,high,low,close,volume"。',
  "market.twoCloseColumns": "有不止一个收盘价列。每个文件只放一个代码。",
  "market.notANumber": "{cell} 不是价格或成交量。请修正或删除该行。",
  "market.notADate": "{cell} 不是日期。请修正或删除该行。",
  "market.rowWidth": "该行有 {count} 格，而表头有 {width} 格。请修正或删除该行。",
  "market.zeroClose": "收盘价为 0。请修正或删除该行。",
  "market.highBelowLow": "最高价低于最低价。请修正或删除该行。",
  "market.twoCloses": "{day} 有两个不同的收盘价。每天只能有一行。",
  "market.dateOrder": "{file}：无法判断日期是日在前还是月在前。请写成 YYYY-MM-DD。",
  "market.decimalMark": "{file}：无法判断逗号是小数点还是千位分隔符。请把价格写成 1234.50。",
  "market.noRows": "{file} 只有表头，没有价格。",
  "market.atLine": "{file} 第 {line} 行：{problem}",
  "market.noProxyRate": "{symbol} 按 {proxy} 计价，但没有 {pair} 汇率。",
  "market.paperNotHeld": "已不再持有这些股份。",
  "market.paperSplit": "股份已拆分。",
  "market.paperUnfollowed": "无法跟踪 {symbol} 的模拟订单。{cause}",
  "market.unbookedSplit":
    "{symbol} 在 {day} 按 {ratio} 拆股，但账本中没有记录，因此它的市值有误。请使用 <run>record split {word} {ratio} --date {day}</run>；若持股数量已是拆股后的，则记为 1:1。",
  "market.unbookedSpinOff":
    "{symbol} 似乎在 {day} 分拆出了一家公司：它的价格按 {ratio} 这一不常见的比例做了调整。账本中缺少新股份，因此净值偏低。请使用 <run>record spin-off {word} NEW SHARES --date {day}</run>。若你得到的是更多 {symbol}，请记为拆股；若什么也没得到，请记为 1:1 拆股。",
};
