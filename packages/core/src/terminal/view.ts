export type Tone = 'strong' | 'dim' | 'good' | 'warning' | 'danger' | 'accent';

export interface Span {
  text: string;
  tone?: Tone;
}

export type Inline = string | Span | readonly Inline[];

export interface TableLayout {
  head?: readonly string[];
  indent?: number;
  /**
   * The last column is cut to fit the terminal. With `wrap` it runs on below instead. With `fit`,
   * for a summary, no line is wider than the screen, even in a pipe. Nor is one with `fold`, which
   * cuts nothing: what does not fit beside a cell goes below it.
   */
  overflow?: 'cut' | 'wrap' | 'fit' | 'fold';
}

/**
 * What a command shows to people, as data. Only the renderer writes escapes,
 * so text from an inspected file cannot.
 */
export type ViewBlock =
  | { type: 'line'; content: Inline }
  | { type: 'passage'; text: string }
  | { type: 'patch'; text: string }
  | ({ type: 'table'; rows: readonly (readonly Inline[])[] } & TableLayout);

export const view = {
  /** One line, never cut or wrapped, so that a command on it can be copied. Empty, it is a gap. */
  line: (...content: Inline[]): ViewBlock => ({ type: 'line', content }),
  /** Text that keeps its own line breaks. */
  passage: (text: string): ViewBlock => ({ type: 'passage', text }),
  /** A unified diff. It keeps its tabs and line ends, so that it still applies. */
  patch: (text: string): ViewBlock => ({ type: 'patch', text }),
  /** Text wrapped to the terminal. */
  paragraph: (...content: Inline[]): ViewBlock => ({
    type: 'table',
    rows: [[content]],
    overflow: 'wrap',
  }),
  table: (rows: readonly (readonly Inline[])[], layout: TableLayout = {}): ViewBlock => ({
    type: 'table',
    rows,
    ...layout,
  }),
  tone: (tone: Tone, text: string): Span => ({ text, tone }),
};
