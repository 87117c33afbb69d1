/** Hides secrets in a text. Each plugin brings its own, since it knows what they look like. */
export type Mask = (text: string) => string;

/** For one document, in which most texts occur many times. */
export function remembering(mask: Mask): Mask {
  const known = new Map<string, string>();
  return (text) => {
    let masked = known.get(text);
    if (masked === undefined) known.set(text, (masked = mask(text)));
    return masked;
  };
}
