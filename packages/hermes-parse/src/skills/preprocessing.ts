import type { InlineShell } from '../effects/skill-content.ts';
import { countLines } from './frontmatter/split.ts';
import type { TemplateVariable } from './skill.ts';

/** The names that Hermes substitutes on load. It leaves any other `${…}` alone. */
export function findTemplateVariables(text: string): TemplateVariable[] {
  return ['HERMES_SKILL_DIR', 'HERMES_SESSION_ID'].flatMap((name) => {
    const index = text.indexOf(`\${${name}}`);
    return index < 0 ? [] : { name, line: 1 + countLines(text, 0, index) };
  });
}

/** Hermes matches anywhere in the file, in frontmatter and fences too. */
export function findInlineShell(text: string): InlineShell[] {
  if (!text.includes('!`')) return [];
  return text.split('\n').flatMap((line, index) => {
    const found: InlineShell[] = [];
    let insideSpan = false;
    for (const [, command] of line.matchAll(/!`([^`]+)`|`+/g)) {
      if (command === undefined) insideSpan = !insideSpan;
      else if (command.trim()) {
        // Between two code spans stands prose, which does not start as a command does.
        const accidental = insideSpan && /^[\s,.;:)|/]/.test(command);
        found.push({ command: command.trim(), line: index + 1, accidental });
      }
    }
    return found;
  });
}
