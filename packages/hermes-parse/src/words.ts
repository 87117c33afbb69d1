/** A set written as words with white space between them. */
export function words(list: string): ReadonlySet<string> {
  return new Set(list.match(/\S+/g));
}
