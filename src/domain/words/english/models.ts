export const models = {
  "model.server": "The model server",
  "model.at": "{title} at {host}",
  "model.noAddress": "The model server has no address. Give one with <run>config set model.baseUrl URL</run>.",
  "model.noKey":
    "{title} needs a key. Set {variable} or COUNTERSIGN_MODEL_KEY, or use --analysts rules, which needs none.",
  "model.unnamed": "The run names no model for this role.",
  "model.late": "{title} gave no answer in {seconds} s. model.timeoutSeconds allows more.",
  "model.stopped": "The run was stopped.",
  "model.unreachable": "{title} could not be reached: {words}. Check that it is running, and model.baseUrl.",
  "model.answered": "{title} answered {status}: {words}.",
  "model.keyRefused": "{title} refused the key (401). Check {variable}.",
  "model.checkAccess": 'Check {variable}, and that it may use "{model}".',
  "model.checkCredit": "Check the account's credit.",
  "model.unknown": '{title} does not know "{model}" (404): {words}. Check model.name and model.baseUrl.',
  "model.throttled": "Lower model.concurrency, or try later.",
  "model.later": "Try again later.",
  "model.checkSettings": "Check the model settings and {variable}.",
  "model.ceiling": "Ceiling: {ceiling}. The run stops before it could pass that.",
  "model.keepsFailing": "The replies keep failing the same way, so no more are paid for: {cause}",
  "model.noRoom":
    "The brief takes about {tokens} tokens, which leaves no room in a context of {context}. Give the server a longer one (for Ollama, OLLAMA_CONTEXT_LENGTH), and set model.contextTokens to match.",
} as const;
