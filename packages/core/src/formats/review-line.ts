// Ouroboros hands an agent only a Seed's words. This sentence among them is how the runner learns
// which review to hold the agent to, so Seeds that users keep depend on its wording.

export interface NamedReview {
  /** The handoff's folder, as an absolute path or one under `~`. */
  folder: string;
  /** The stem of one job of an import. */
  job?: string | undefined;
}

const LINE =
  /The reviewed handoff is ("~?\/(?:[^"\\\p{Cc}]|[\x7f-\x9f]|\\["\\bfnrt]|\\u[\da-f]{4})*")(?:, job ([\w.-]+?))?\.(?=\s|$)/gu;

export function reviewLine({ folder, job }: NamedReview): string {
  return `The reviewed handoff is ${JSON.stringify(folder)}${job === undefined ? '' : `, job ${job}`}.`;
}

/** Without repeats. */
export function reviewsNamedIn(text: string): NamedReview[] {
  const distinct = new Map([...text.matchAll(LINE)].map((match) => [match[0], match]));
  return [...distinct.values()].map(([, folder = '', job]) => ({
    folder: JSON.parse(folder) as string,
    job,
  }));
}

/** The file that a job's Seed asks for, in place of a delivery. */
export function resultFileOf(stem: string): string {
  return `result-${stem}.md`;
}
