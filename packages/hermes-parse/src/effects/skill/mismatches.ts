import { maskSecrets } from '../../secrets/index.ts';
import type { Analysis, Evidence, Mention, Mismatch } from '../analysis.ts';
import { NOTES } from '../rules/notes.ts';
import { FOREIGN_TOOLS } from '../rules/prose/index.ts';
import type { DeclaredNeed, SkillContent } from '../skill-content.ts';

/** Each is sought in every file, so their number is bounded. */
const MAX_SOUGHT = 100;

/**
 * Compares what the frontmatter declares with what the rest shows. Secrets are always compared;
 * programs and tools only where the author lists some, and so seems to give the whole list.
 */
export function mismatchesOf(
  { declared, files, bodyLine }: SkillContent,
  found: Analysis,
): Mismatch[] {
  function undeclared(kind: Mismatch['kind'], used: readonly Mention[]): Mismatch[] {
    const names = new Set(declared.filter((need) => need.kind === kind).map(nameOf));
    if (names.size === 0 && kind !== 'variable') return [];
    return used
      .filter(({ name }) => !names.has(name))
      .map(({ name, rule, file, line, snippet }) => ({
        kind,
        name,
        problem: 'undeclared',
        rule,
        file,
        line,
        snippet,
      }));
  }

  const needs = declared.filter(({ kind }) => kind === 'variable' || kind === 'command');
  const texts = files.map(({ path, text = '' }) =>
    path === 'SKILL.md' && needs.length > 0
      ? text
          .split('\n')
          .slice(bodyLine - 1)
          .join('\n')
      : text,
  );
  const unused = needs
    .slice(0, MAX_SOUGHT)
    .filter(({ name }) => !texts.some((text) => text.includes(name)))
    .map((need): Mismatch => ({
      kind: need.kind === 'variable' ? 'variable' : 'command',
      name: maskSecrets(need.name),
      problem: 'unused',
      ...evidenceOf(need),
    }));

  return [
    ...undeclared(
      'variable',
      found.variables.filter(({ secret }) => secret),
    ),
    ...undeclared('command', found.programs),
    ...undeclared(
      'hermes_tool',
      found.hermesTools.filter(({ rule }) => rule !== NOTES.declared.id),
    ),
    ...unused,
  ];
}

function nameOf({ name }: DeclaredNeed): string {
  return FOREIGN_TOOLS.get(name.replace(/\(.*/s, '')) ?? name;
}

function evidenceOf({ field, name, line }: DeclaredNeed): Evidence {
  return {
    rule: NOTES.declared.id,
    file: 'SKILL.md',
    line,
    snippet: maskSecrets(`${field}: ${name}`),
  };
}
