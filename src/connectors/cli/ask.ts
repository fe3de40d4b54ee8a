export const hasTerminal = (): boolean => Boolean(process.stdin.isTTY && process.stderr.isTTY);

/** Anything but an explicit yes is a no. */
export async function confirmed(message: string): Promise<boolean> {
  const { confirm } = await import("@clack/prompts");
  return (await confirm({ message, initialValue: false, output: process.stderr })) === true;
}

/** Null when nothing was typed. */
export async function typedSecret(message: string): Promise<string | null> {
  const { password } = await import("@clack/prompts");
  const answer = await password({ message, output: process.stderr });
  return typeof answer === "string" && answer !== "" ? answer : null;
}
