import type { Node, Program } from '../../src/syntax/code/node.ts';

/** The names that a program calls, sorted: `post` for `requests.post(…)`. */
export function calledNames({ statements }: Program): string[] {
  const within = ({ type, children }: Node): string[] => {
    const callee = type === 'call' ? children[0] : undefined;
    const own = callee?.type === 'name' || callee?.type === 'member' ? [callee.text] : [];
    return [...own, ...children.flatMap(within)];
  };
  return statements.flatMap(within).sort();
}
