import fc from 'fast-check';
import { parseJson } from '../../src/syntax/json/parse-json.ts';
import {
  analyseCommand,
  analyseInstructions,
  analyseScript,
  analyseSkill,
  loadSkillFiles,
  maskSecrets,
  memorySource,
  scanSkills,
} from '../../src/index.ts';
import { readYaml } from '../../src/syntax/yaml/read-yaml.ts';
import { readSkillOutline } from '../../src/skills/outline/index.ts';
import * as pieces from './pieces.ts';

export interface Reader {
  read: (text: string) => unknown;
  /** What its input is made of, so that random text gets past the first token. */
  pieces: readonly string[];
}

export const READERS = {
  page: { read: (text) => analyseInstructions(text, 'page.md'), pieces: pieces.MARKDOWN },
  shell: { read: analyseCommand, pieces: pieces.SHELL },
  python: { read: (text) => analyseScript(text, 'a.py'), pieces: pieces.PYTHON },
  javascript: { read: (text) => analyseScript(text, 'a.js'), pieces: pieces.JAVASCRIPT },
  yaml: { read: (text) => readYaml(text), pieces: pieces.YAML },
  json: { read: parseJson, pieces: pieces.YAML },
  secrets: { read: maskSecrets, pieces: pieces.SECRETS },
  frontmatter: { read: (text) => readSkill(`---\n${text}\n---\nText.\n`), pieces: pieces.YAML },
  skill: { read: readSkill, pieces: pieces.MARKDOWN },
  outline: {
    read: (body) => readSkillOutline({ name: 'a', description: 'b', body, bodyLine: 1 }),
    pieces: pieces.MARKDOWN,
  },
} satisfies Record<string, Reader>;

/** Up to `most` of a reader's pieces, with now and then any character. */
export function textFor(reader: Reader, most: number): fc.Arbitrary<string> {
  const piece = fc.oneof(
    { weight: 20, arbitrary: fc.constantFrom(...reader.pieces) },
    { weight: 4, arbitrary: fc.constantFrom(' ', '\n', 'a') },
    { weight: 1, arbitrary: fc.string({ unit: 'binary', maxLength: 1 }) },
  );
  return fc.array(piece, { maxLength: most, size: 'max' }).map((chosen) => chosen.join(''));
}

function readSkill(text: string): unknown {
  const source = memorySource({ '/a/SKILL.md': text, '/a/scripts/run.py': 'print(1)\n' });
  return scanSkills('/a', { source }).skills.map((skill) =>
    analyseSkill(loadSkillFiles(skill).content),
  );
}
