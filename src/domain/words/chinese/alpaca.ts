import type { alpaca as english } from "../english/alpaca.ts";

export const alpaca: Record<keyof typeof english, string> = {
  "alpaca.account":
    "Alpaca {isLive, select, true{实盘账户 {account}，使用真实资金} other{模拟账户 {account}，使用模拟资金}}。",
  "alpaca.wrongHost":
    "本账户在 {own} 使用{isLive, select, true{真实资金} other{模拟资金}}交易，而 broker.url 是 {url}。只有本机上的替身服务可以代替它，请从 desk.md 中删除 broker.url。",
  "alpaca.liveKeysOnPaper":
    "这是实盘账户的密钥，而本账户是模拟账户，因此没有使用。请用<run>login</run>提供模拟账户的密钥。",
  "alpaca.noKeys": "本账户没有 Alpaca 密钥，APCA_API_KEY_ID 和 APCA_API_SECRET_KEY 也未同时设置。",
  "alpaca.keysRefused":
    "Alpaca 不接受用这组密钥访问{isLive, select, true{实盘账户。以 PK 开头的模拟账户密钥在这里无效} other{模拟账户。重置模拟账户后旧密钥会失效}}。",
  "alpaca.malformedKeys": "Alpaca 密钥是一串连续的字母和数字，请重新复制。",
  "alpaca.tryingEnvironment": "正在尝试 APCA_API_KEY_ID 和 APCA_API_SECRET_KEY 中的密钥。",
  "alpaca.noTerminal": "没有可供输入的终端。请设置 APCA_API_KEY_ID 和 APCA_API_SECRET_KEY。",
  "alpaca.whereKeys":
    "请在 app.alpaca.markets 选择你的{isLive, select, true{实盘} other{模拟}}账户，并在其主页生成 API 密钥。",
  "alpaca.askId": "密钥 ID",
  "alpaca.askSecret": "私钥",
  "alpaca.inEnvironment": "使用的是 APCA_API_KEY_ID 和 APCA_API_SECRET_KEY 中的密钥。",
  "alpaca.revoke":
    "{inEnvironment, select, true{环境变量中的密钥仍然有效。} other{}}要彻底取消授权，请在 Alpaca 重新生成密钥。",
  "alpaca.refused": "Alpaca 拒绝了请求（{reference}）：{detail}。",
  "alpaca.silent": "Alpaca 没有响应（{code}）。请检查网络后重试。",
  "alpaca.unreadable": "无法读取 Alpaca 的回复（{where}），因此全部未采用。",
  "alpaca.endlessPages": "Alpaca 的 {path} 分页没有尽头，因此全部未采用。",
  "alpaca.blocked": "Alpaca 不允许交易账户 {account}（{bars}），因此不会发送任何订单。已挂的止损单保持不变。",
  "alpaca.owesOption": "账户卖出了 {symbol}。无法估算这笔负债，因此在你平仓之前不会买入。",
  "alpaca.queued": "Alpaca 已收到，尚未送入市场。",
  "alpaca.oddState": "Alpaca 上 {symbol} 的{side}订单处于无法跟踪的状态：{state}。",
  "alpaca.noQuantity": "Alpaca 上 {symbol} 的{side}订单按金额下单，成交之前没有数量。",
  "alpaca.unreadFill": "Alpaca 列出了一笔无法读取的成交。",
  "alpaca.wouldShort": "Alpaca 账户中有 {held} 股 {symbol}，这笔订单会卖出你并未持有的股份。",
  "alpaca.wouldBorrow": "这笔订单会动用融资：你可用的自有现金是 {cash}。",
  "alpaca.notSent": "订单没有发送。{cause}",
  "alpaca.earlierTry": "之前的一次尝试已送达 Alpaca，但它尚未列出该订单。",
  "alpaca.notTraded": "Alpaca 不提供 {symbol} 的交易。",
  "alpaca.wholeOnly":
    "Alpaca 只接受整股的 {symbol}，会拒绝这笔订单。请先运行<run>config set {key} 1</run>，再重新生成交易单。",
  "alpaca.mayBorrow":
    "该账户可以融资。本程序只动用你的现金，但市价买单的成交价可能高于报价：请在 Alpaca 的设置中把 max_margin_multiplier 设为 1。",
  "alpaca.mayShort": "该账户可以卖空。本程序从不卖空，打开 Alpaca 的 no_shorting 设置可以确保这一点。",
  "alpaca.noFractions": "Alpaca 的碎股交易已关闭，它会拒绝不足一股的订单。",
  "alpaca.cashOnly": "该账户既不能融资，也不能卖空。",
  "alpaca.otherAssets": "账户还持有 {symbols}，它们不计入账本和净值。",
  "alpaca.dataNeedsKeys":
    "使用免费模拟账户的密钥即可从 Alpaca 获取美股行情和带日期的新闻：请设置 APCA_API_KEY_ID 和 APCA_API_SECRET_KEY。",
  "alpaca.dataRefused": "Alpaca 不接受用你的密钥获取行情。",
  "alpaca.spinOffUnpriced": "{symbol} 于 {day} 分拆出 {into}。Alpaca 没有其价格，因此当天的下跌被计为亏损。",
  "alpaca.noTradeToday": "今天尚未看到 {symbol} 的成交，因此价格是 {day} 的收盘价。",
};
