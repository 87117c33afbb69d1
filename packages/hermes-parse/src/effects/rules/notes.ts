import { NOTHING, type Rule, rule } from '../rule.ts';

/** Rules that note where a variable, a file or a command was seen. They have no effect of their own. */
export const NOTES = {
  shellVariable: rule('variable.shell', 'Shell text reads or exports the variable', NOTHING),
  codeVariable: rule('variable.code', 'Python or JavaScript reads the variable', NOTHING),
  namedVariable: rule('variable.named', 'Prose, a comment or a string names the variable', NOTHING),
  reference: rule('reference.path', "A page names one of the skill's files", NOTHING),
  declared: rule('frontmatter.declared', "The skill's frontmatter declares the need", NOTHING),
  manifest: rule('manifest.declared', "The plugin's manifest declares the need", NOTHING),
  inlineShell: rule('shell.inline', 'A command is quoted in a sentence', NOTHING),
  fencedShell: rule('shell.fence', 'A code block holds commands', NOTHING),
  shellOnLoad: rule('shell.on-load', 'Hermes may run the command as it loads the skill', NOTHING),
} as const satisfies Record<string, Rule>;
