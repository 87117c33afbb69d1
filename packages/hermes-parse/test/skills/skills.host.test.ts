// oxlint-disable vitest/no-conditional-tests -- Some tests are for one pin, and run in its project alone.
import { cpSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import {
  fixturePath,
  HERMES_PIN,
  HERMES_SOURCE_PIN,
  hosts,
  scratch,
  ScratchUser,
  writeTree,
} from '@ouroboros-hermes/testkit';
import { describe, expect, it } from 'vitest';
import { resolveSkill, scanSkills, type SkillScan } from '../../src/index.ts';
import { readProvenance } from '../../src/skills/provenance/read-provenance.ts';
import { builtInCommands } from '../../src/skills/hermes/command-names.ts';
import { readSkillOutline } from '../../src/skills/outline/index.ts';
import { AWKWARD_HOME } from './awkward-home.ts';

const PROBE = fileURLToPath(new URL('hermes_skills.py', import.meta.url));
const SHIPPED_SKILLS = 177;
const OTHER_REFERENCES = ['nothing', 'flat-note', '.archive/gone', 'shed/references/old', '../x'];

interface HermesAccount {
  skills: unknown[];
  listing: unknown[];
  commands: Record<string, string>;
  bundles: Record<string, string[]>;
  built_in: string[];
  lookups: Record<string, string>;
}

/** Fills a new user's Hermes home, and holds our account of it to the real Hermes's. */
async function compare(fill: (home: string) => void, everySpelling = true): Promise<SkillScan> {
  const user = new ScratchUser(scratch());
  const home = join(user.home, '.hermes');
  fill(home);
  const scan = scanSkills(home, { env: user.env, userHome: user.home, hermesVersion: HERMES_PIN });
  const spellings = scan.indexes.flatMap(({ entries }) =>
    entries.flatMap(({ skill, lookupPath }) =>
      everySpelling
        ? [lookupPath, lookupPath.replace('/', ':'), skill.name, basename(skill.folder)]
        : lookupPath,
    ),
  );
  const references = [...new Set([...spellings, ...OTHER_REFERENCES])];
  const hermes = await user.python<HermesAccount>('hermes', PROBE, [], {
    input: JSON.stringify(references),
  });

  expect(hermes.skills).toMatchObject(
    scan.skills.map(({ file, hermesView, configKeys, inlineShell, blueprint }) => ({
      file,
      frontmatter: expect.toSatisfy((actual) => {
        expect(hermesView.frontmatter, file).toEqual(actual);
        return true;
      }),
      variables: hermesView.variables,
      config_keys: configKeys.map(({ name }) => name),
      inline_shell: inlineShell.map(({ command }) => command),
      blueprint: blueprint ? { schedule: blueprint.schedule, deliver: blueprint.deliver } : null,
    })),
  );
  expect(
    scan.skills.flatMap(({ hermesView: { listing }, category = null }) =>
      listing ? { ...listing, category } : [],
    ),
  ).toEqual(hermes.listing);
  expect(
    Object.fromEntries(
      scan.skills.flatMap(({ hermesView: { slashCommand }, file }) =>
        slashCommand ? [[slashCommand, file]] : [],
      ),
    ),
  ).toEqual(hermes.commands);
  expect(
    Object.fromEntries(
      scan.bundles
        .toReversed()
        .map(({ command, members }) => [command, members.map(({ reference }) => reference)]),
    ),
  ).toEqual(hermes.bundles);
  expect(Object.fromEntries(references.map((each) => [each, lookUp(scan, each)]))).toEqual(
    hermes.lookups,
  );
  expect(builtInCommands(scan.release)).toEqual(new Set(hermes.built_in));
  return scan;
}

function lookUp(scan: SkillScan, reference: string): string {
  const result = resolveSkill(scan, reference, 'default');
  if (result.status !== 'found') return result.status;
  if (!result.skill.hermesView.loads) return 'refused';
  return basename(result.skill.file) === 'SKILL.md' ? result.skill.folder : 'flat file';
}

describe('our account of what Hermes reads', () => {
  if (HERMES_PIN === HERMES_SOURCE_PIN)
    it('holds for every skill that ships with Hermes', async () => {
      const scan = await compare((home) => {
        for (const folder of ['skills', 'optional-skills']) {
          cpSync(join(hosts.hermesSource, folder), join(home, 'skills'), { recursive: true });
        }
      }, false);
      expect(scan.skills).toHaveLength(SHIPPED_SKILLS);
    });

  it.each(readdirSync(fixturePath('cases', 'skills')))('holds for the case %s', async (name) => {
    const scan = await compare((home) =>
      cpSync(fixturePath('cases', 'skills', name), home, { recursive: true }),
    );
    expect(scan.skills).not.toEqual([]);
  });

  it('holds for a home of awkward files', async () => {
    const scan = await compare((home) => writeTree(home, AWKWARD_HOME));
    const written = Object.keys(AWKWARD_HOME).filter((path) => path.endsWith('/SKILL.md'));
    expect(scan.skills).toHaveLength(written.length);
  });
});

if (HERMES_PIN === HERMES_SOURCE_PIN)
  describe("Hermes's repository", () => {
    it('is read without a complaint, and states its version', () => {
      const { kind, skills, diagnostics } = scanSkills(hosts.hermesSource);
      expect({ kind, diagnostics }).toEqual({ kind: 'repository', diagnostics: [] });
      expect(new Set(skills.map(({ id }) => id)).size).toBe(SHIPPED_SKILLS);
      expect(readProvenance(skills[0]!.folder).hermesVersion).toBe(HERMES_SOURCE_PIN);
    });

    it('gives each skill a purpose and steps, whose commands stand on the lines given', () => {
      for (const skill of scanSkills(hosts.hermesSource).skills) {
        const { purpose, steps } = readSkillOutline(skill);
        const lines = skill.body.split('\n');
        expect(purpose.text, skill.id).not.toBe('');
        expect(steps, skill.id).not.toEqual([]);
        for (const { text, line } of steps.flatMap(({ command }) => command ?? [])) {
          expect(lines[line - skill.bodyLine], skill.id).toContain(text.split(' ')[0]);
        }
      }
    });
  });
