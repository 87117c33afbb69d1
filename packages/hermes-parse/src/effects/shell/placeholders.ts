const PLACEHOLDER =
  /(?<![<\w])<(?=[\p{L}.])[\p{L}\d_ .:/|,'=@+-]{0,60}[\p{L}\d_.]>|<[\w-]{1,40}>/gu;

/** Turns documentation's `<run id>` into a word of the same length, which is no redirection. */
export function withPlaceholdersAsWords(text: string): string {
  if (!text.includes('<')) return text;
  return text.replace(
    PLACEHOLDER,
    (placeholder) => `_${placeholder.slice(1, -1).replace(/[^\w.]/g, '_')}_`,
  );
}
