import { describeBooked } from "../../domain/ledger/describe.ts";
import { CHINESE } from "../../domain/words/chinese.ts";
import { textOf } from "../../domain/words/phrase.ts";
import { stance, term } from "./chinese-terms.ts";
import type { Wording } from "./english.ts";

const SIDES = { buy: "买入", sell: "卖出" };

/** Each command's second name, which is heard in either language. */
export const COMMAND_NAMES: Record<keyof Wording["about"], string> = {
  balance: "余额",
  price: "价格",
  history: "流水",
  strategy: "策略",
  deposit: "存入",
  withdraw: "取出",
  buy: "买入",
  sell: "卖出",
  exchange: "换汇",
  done: "成交",
  watch: "自选",
  run: "分析",
  explain: "解释",
  tickets: "交易单",
  reject: "拒绝",
  halt: "暂停",
  help: "帮助",
};

/** By the field that a refusal starts with, or the advice that it gives. */
const HINTS: [RegExp, string][] = [
  [/^(?:amount|toAmount|quantity|price|fee) is/, "数字请写成 1000.50 或 1,000.50，且须大于零。"],
  [/^(?:currency|toCurrency) is/, "币种请写成 CNY、USD 这样的代码，日期请写成 2024-03-28。"],
  [/change of currency/, "如已换汇，请先用 /换汇 记账。"],
  [/^symbol/, "代码请写成 AAPL、600519.SS 或 0700.HK。"],
];

const CAUSES: Record<string, string> = {
  BAD_INPUT: "输入有误，未执行。",
  OVERDRAWN: "现金不足，未入账。",
  OVERSELL: "卖出数量超过持仓，未入账。",
  NOT_HELD: "没有这只标的的持仓。",
  CURRENCY_MISMATCH: "币种与持仓不一致，未入账。",
  CURRENCY_NEEDED: "请在价格后写明币种。",
  BROKER_KEEPS_THE_BOOKS: "此账户以券商记录为准，不能手工记账。",
  UNKNOWN_SYMBOL: "查不到这个代码。沪、深、港股请加 .SS、.SZ、.HK。",
  UNKNOWN_TICKET: "没有这张交易单。",
  UNKNOWN_RUN: "没有这次分析的记录。",
  TICKET_USED: "这张交易单已处理过。",
  NOT_APPROVED: "这张交易单尚未批准。",
  NOT_WATCHED: "它不在自选列表中。",
  NO_NETWORK: "网络不通，请稍后再试。",
};

const KINDS = { "bad-input": "输入有误。", refused: "已被规则拒绝。", failed: "执行失败。" };

export const chinese: Wording = {
  about: {
    balance: "总资产、现金和持仓",
    price: "最新价格",
    history: "最近的账目",
    strategy: "风控上限、目标配置和策略",
    deposit: "记一笔存入",
    withdraw: "记一笔取出",
    buy: "记一笔已成交的买入",
    sell: "记一笔已成交的卖出",
    exchange: "记一笔换汇",
    done: "记录已批准交易单的成交",
    watch: "查看或修改自选列表",
    run: "召集委员会分析",
    explain: "查看各角色的意见",
    tickets: "待处理的交易单",
    reject: "拒绝一张交易单",
    halt: "暂停一切买入",
    help: "本列表",
  },
  labels: {
    equity: "总资产",
    cash: "现金",
    today: "今日盈亏",
    unrealized: "浮动盈亏",
    realized: "已实现盈亏",
    stop: "止损",
    unprotected: "无止损保护",
    ticket: "交易单",
    cost: "预计花费",
    proceeds: "预计所得",
    exchange: "需先换汇",
    atRisk: "风险金额",
    weightAfter: "成交后占比",
    strategy: "策略",
    why: "理由",
    dissent: "异议",
    warning: "警告",
    expires: "失效时间（纽约）",
    caps: "风控上限",
    targets: "目标配置",
    strategies: "策略",
    watchlist: "自选",
    run: "分析",
    noVerdict: "无结论",
    usage: "用法",
    opening: "期初",
    stale: "已过期",
    none: "无",
    unknown: "未知",
  },
  caps: {
    perTrade: "单笔买入",
    concentration: "单一标的",
    cashBuffer: "保留现金",
    stopLoss: "最深止损",
    dailyLoss: "单日亏损",
    maxPositions: "持仓只数",
    maxDailyOrders: "每日订单数",
    cooldownSessions: "止损后冷静期（交易日）",
    priceBand: "限价高于报价",
    ladderRisk: "分批建仓总风险",
  },
  money: { paper: "模拟资金", manual: "手工记账", real: "真实资金" },
  row: (label, text) => `${label}：${text}`,
  seeHelp: "发送 /help 查看命令。",
  unknownCommand: (name) => `没有 /${name} 这个命令。`,
  tooLong: (limit) => `命令最多 ${limit} 个字符。`,
  helpEnd: `记现金和交易时可附日期（2024-03-28），交易还可附手续费（手续费 1.50）。\n命令也可用中文：${Object.values(
    COMMAND_NAMES,
  )
    .map((name) => `/${name}`)
    .join(" ")}`,
  neverApproves: "聊天中不能批准交易单，也不能解除暂停，请在电脑上操作。",
  approveAt: (id) => `批准请在电脑上运行：countersign approve ${id}\n拒绝请发送：/reject ${id}`,
  yoursToPlace: "已批准，请自行下单。成交后发送：",
  manualOnly: "只有手工记账的账户才能在聊天中记交易。此账户会自动记录成交，本次没有下单。",
  alreadyBooked: "这笔已经入账，没有重复记录。",
  noEntries: "还没有账目。",
  noTickets: "没有待处理的交易单。",
  noCandidates: "没有标的通过初筛。",
  runStarted: "委员会已开始分析，结果稍后发送。",
  runBusy: "上一次分析还在进行，结果稍后发送。",
  runStopped: "分析中途停止。",
  rejected: (id) => `已拒绝交易单 ${id}。`,
  halted: (reason) => `已暂停买入：${term(reason)}。止损单保留，卖出不受影响。`,
  haltEnd: "解除请在电脑上运行：countersign resume",
  stillWorking: "以下买单尚未撤销：",
  lossHalt: "今日亏损已达上限，今天暂停买入。",
  newTicket: "有一张新的交易单等你处理。",
  fill: "已成交",
  scheduled: "定时入账",
  stopOut: "止损触发",
  unprotected: (symbol) => `${symbol} 没有止损保护。请在电脑上运行：countersign protect ${symbol} --stop 价格`,
  job: (name, state) => `定时任务“${name}”${{ failed: "失败", stuck: "超时未结束" }[state]}。`,
  undelivered: "有消息多次发送失败，你可能没有收到。请查看 /tickets 和 /balance。",
  deskShut: "账户无法打开，修复之前定时任务不会运行。",
  entry: (entry) => textOf(describeBooked(entry), { catalogue: CHINESE, flags: "" }),
  terms: ({ side, quantity, symbol, type, limit, stop }) =>
    `${SIDES[side]} ${quantity} ${symbol}，${{ market: "市价", limit: `限价 ${limit}`, stop: `止损价 ${stop}` }[type]}`,
  term,
  stance,
  // The operation's own sentence follows, since it has the figures.
  failure: ({ kind, code, message }) =>
    `${CAUSES[code] ?? KINDS[kind]}${HINTS.find(([field]) => field.test(message))?.[1] ?? ""}\n${message}`,
};
