/** With fewer, the scan is over before V8 optimises anything. */
const MANY_SKILLS = 10;

/**
 * A scan is too short for V8's inlining to pay for itself: without it, a large one takes a third
 * less processor time.
 */
export async function tuneCompilerFor(skills: number): Promise<void> {
  if (skills < MANY_SKILLS) return;
  const { setFlagsFromString } = await import('node:v8');
  setFlagsFromString('--no-turbo-inlining');
}
