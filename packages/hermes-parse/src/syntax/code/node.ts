export type NodeType =
  | 'name'
  /** A number or a boolean. */
  | 'literal'
  /** Its children are its holes. */
  | 'string'
  /** `{…}` in a format string, `${…}` in a template. */
  | 'hole'
  /** Python's `"a" "b"`. */
  | 'strings'
  /** The owner; `text` is the property. */
  | 'member'
  /** The owner, then the subscripts. */
  | 'index'
  /** The callee, then the arguments. */
  | 'call'
  /** The tag and its template. */
  | 'tagged'
  /** Left and right; `text` is the operator. */
  | 'binary'
  | 'list'
  | 'map'
  /** `key: value`, or a keyword argument. */
  | 'pair'
  /** Parentheses, `await` or a conditional, which stand for their first child. */
  | 'first'
  /** The targets, then the value. */
  | 'assignment'
  /** The value and its name, as in `with value as name`. */
  | 'alias'
  /** The name and what it runs through. */
  | 'loop'
  /** Its children are its tokens. */
  | 'import'
  /** Anything else. It has no known value, but its children are still read. */
  | 'other';

/** A piece of Python or JavaScript. Blocks and scopes are not kept: effects do not depend on them. */
export interface Node {
  type: NodeType;
  from: number;
  to: number;
  text: string;
  children: readonly Node[];
}

export interface Program {
  statements: Node[];
  comments: { from: number; to: number }[];
  /** Where the first syntax error is. Only plain ones are noticed, such as an unclosed bracket. */
  errorAt: number | undefined;
}
