import type { scorecard as english } from "../english/scorecard.ts";

export const scorecard: Record<keyof typeof english, string> = {
  "scorecard.rulesDriver": "规则驱动",
  "scorecard.lastRound": "辩论的最后一轮",
  "scorecard.firstRound": "第一轮",
  "scorecard.cio": "首席投资官",
  "scorecard.vote": "第一轮投票",
  "scorecard.collapsed":
    "在提示词版本 {promptHash} 下，{model} 的 {verdicts} 个结论中有 {share} 是 {verdict}。请检查这些提示词。",
  "scorecard.giveName": "请给出名称",
  "scorecard.insightLeftOut": "有一条洞见未被采用。{cause}",
  "scorecard.leftOut": "{symbol} 未计入。{cause}",
  "scorecard.rejected": "{side, select, buy{被拒绝的买入} other{被拒绝的卖出}}",
};
