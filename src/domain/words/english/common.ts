export const common = {
  "join.list": ", ",
  "join.clauses": "; ",
  "join.sentences": " ",
  "join.lines": "\n",
  "common.quoted": '"{text}"',
  "common.labelled": "{label}: {text}",
  "common.unknown": "unknown",
  "common.none": "none",
  "common.didYouMean": 'Did you mean "{name}"?',
  "input.value": '{field} is "{value}". {advice}',
  "input.missing": "{field} is missing. {advice}",
  "input.wrong": "{field} is not right. {advice}",
} as const;
