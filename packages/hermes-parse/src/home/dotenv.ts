const ASSIGNMENT = /^[ \t]*(?:export +)?(\w+) *= *(?:"([^"]*)"|'([^']*)'|(\S+))/gm;

/** The assignments in the text of a home's `.env`, which `GuardedReader` never opens. */
export function parseDotenv(text: string): [name: string, value: string][] {
  return [...text.matchAll(ASSIGNMENT)].map(([, name = '', ...spellings]) => [
    name,
    spellings.find(Boolean) ?? '',
  ]);
}
