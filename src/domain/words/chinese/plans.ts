import type { plans as english } from "../english/plans.ts";

export const plans: Record<keyof typeof english, string> = {
  "rules.planLine": "rules.md 第 {line} 行：{problem}",
  "rules.planAndTargets": "一个账户只能使用配置方案或目标资产中的一种，这里两种都有。请删去其一。",
  "rules.planHasNoShare": "配置方案没有分到资产。请给它大于 0% 的份额，或删除方案。",
  "rules.planTooLarge": "方案份额 {share} 加上现金保留 {buffer} 超过了 100%。请调低其一。",
};
