export const settings = {
  "init.cashIsBrokers":
    "A {broker} desk is in {currency} and takes its cash from the broker, so leave out --cash and --currency.",
  "init.approvalUnneeded": "--approval is only for a desk that sends real orders.",
} as const;
