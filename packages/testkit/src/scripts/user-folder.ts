/** Where the user typed the command: npm runs every script in the repository's root. */
export function userFolder(): string {
  return process.env.INIT_CWD ?? process.cwd();
}
