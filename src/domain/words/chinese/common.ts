import type { common as english } from "../english/common.ts";

export const common: Record<keyof typeof english, string> = {
  "join.list": "、",
  "join.clauses": "；",
  "join.sentences": "",
  "join.lines": "\n",
  "common.quoted": "“{text}”",
  "common.labelled": "{label}：{text}",
  "common.unknown": "未知",
  "common.none": "无",
  "common.didYouMean": "是否想输入“{name}”？",
  "input.value": "{field} 不能是“{value}”。{advice}",
  "input.missing": "缺少 {field}。{advice}",
  "input.wrong": "{field} 有误。{advice}",
};
