import fc from 'fast-check';

const MARKUP = [
  '\n',
  '\r',
  '\t',
  ' ',
  '  ',
  '# ',
  '|',
  '\\',
  '`',
  '```',
  '~~',
  '*',
  '_',
  '- ',
  '1. ',
  '> ',
  '<b>',
  '<!--',
  '[a](b)',
  '![a](b)',
  '[^1]',
  '&amp;',
  '---',
  '===',
  ': ',
  "'",
  '"',
  '~',
  '=',
  '<<',
];
const SCALARS = ['a', 'off', 'y', 'null', '12:30', '010', '1e3', '2026-01-01', '.inf'];
const HIDDEN = [
  '\u001b[31m',
  '\u009b',
  '\u0085',
  '\u007f',
  '\0',
  '\u2028',
  '\u202e',
  '\ufeff',
  '\ud800',
  '\u{e0041}',
  '庭',
  '🌱',
];

/** Strings made of what Markdown, YAML and terminals give a meaning to. */
export const awkwardText = fc
  .array(fc.constantFrom(...MARKUP, ...SCALARS, ...HIDDEN), { maxLength: 8 })
  .map((parts) => parts.join(''));
