/** Hides secrets in a text. Each plugin brings its own, since it knows what they look like. */
export type Mask = (text: string) => string;
