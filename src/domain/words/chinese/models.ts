import type { models as english } from "../english/models.ts";

export const models: Record<keyof typeof english, string> = {
  "model.server": "模型服务器",
  "model.at": "{title}（{host}）",
  "model.noAddress": "模型服务器还没有地址。请用<run>config set model.baseUrl URL</run>设置。",
  "model.noKey": "{title} 需要密钥。请设置 {variable} 或 COUNTERSIGN_MODEL_KEY，或改用不需要密钥的 --analysts rules。",
  "model.unnamed": "这次分析没有为该角色指定模型。",
  "model.late": "{title} 在 {seconds} 秒内没有回答。可调大 model.timeoutSeconds。",
  "model.stopped": "分析已被停止。",
  "model.unreachable": "连不上 {title}：{words}。请检查它是否在运行，以及 model.baseUrl。",
  "model.answered": "{title} 返回了 {status}：{words}。",
  "model.keyRefused": "{title} 拒绝了密钥（401）。请检查 {variable}。",
  "model.checkAccess": "请检查 {variable}，以及它是否有权使用“{model}”。",
  "model.checkCredit": "请检查账户余额。",
  "model.unknown": "{title} 不认识“{model}”（404）：{words}。请检查 model.name 和 model.baseUrl。",
  "model.throttled": "请调低 model.concurrency，或稍后再试。",
  "model.later": "请稍后再试。",
  "model.checkSettings": "请检查模型设置和 {variable}。",
  "model.ceiling": "上限：{ceiling}。分析会在可能超出之前停止。",
  "model.keepsFailing": "回复接连以同样的方式失败，因此不再继续付费调用：{cause}",
  "model.noRoom":
    "简报约需 {tokens} 个词元，{context} 的上下文容纳不下。请加大服务器的上下文（Ollama 用 OLLAMA_CONTEXT_LENGTH），并相应设置 model.contextTokens。",
};
