import { printableLine, type TrustDecision } from '@ouroboros-hermes/core';
import { isScope, SCOPES } from '@ouroboros-hermes/hermes-parse';
import type { EvidenceEntry, SkillEntry } from '../map/schema.ts';
import { firstOf, placeOf } from '../map/wording.ts';

const EVIDENCE_SHOWN = 6;

/** What a person must settle before the skill runs. Nothing is ever settled for them. */
export function trustDecisions(skill: SkillEntry): TrustDecision[] {
  const effects = [...skill.findings, ...skill.other_effects];
  const scopes = skill.permissions.filter(isScope).filter((scope) => scope !== 'filesystem:read');
  const onLoad = skill.inline_shell.filter(({ accidental }) => !accidental);
  const missing = skill.referenced_files.filter(({ present }) => !present);
  const whereFound = [
    decision(
      'hostility',
      'Is there an innocent reason for these signs that it hides what it does?',
      skill.hostility.filter(({ confidence }) => confidence !== 'low').map(cite),
    ),
    decision(
      'hosts',
      'May the agent contact these hosts?',
      skill.hosts.map((host) => `${placeOf(host)}  ${host.name}`),
    ),
    decision(
      'setup',
      'May the agent install or use these?',
      skill.setup_requirements.map((need) => `${placeOf(need)}  ${need.name}`),
    ),
    decision(
      'inline_shell',
      'May these commands run as the skill loads? Hermes runs them unasked when skills.inline_shell is on.',
      onLoad.map(({ line, command }) => `SKILL.md:${line}  ${command}`),
    ),
    decision(
      'unanalysed',
      'Have you read what could not be analysed? It may do anything.',
      skill.unanalysed.map((content) => `${placeOf(content)}  ${content.reason}`),
    ),
    decision(
      'missing_files',
      'Can the skill do without these files, which it refers to but does not include?',
      missing.map((file) => `${placeOf(file)}  ${file.path}`),
    ),
  ];
  return [
    decision('source', "Do you trust the skill's text? The agent will take it as guidance.", []),
    ...scopes.map((scope) =>
      decision(
        `scope:${scope}`,
        `Grant ${scope}? It lets the agent ${SCOPES[scope].description}.`,
        effects.filter(({ scopes: needed }) => needed.includes(scope)).map(cite),
      ),
    ),
    ...skill.environment_variables
      .filter(({ secret }) => secret)
      .map((variable) =>
        decision(`secret:${variable.name}`, `Give the agent the secret ${variable.name}?`, [
          cite(variable),
        ]),
      ),
    ...whereFound.filter(({ evidence }) => evidence.length > 0),
  ];
}

function decision(id: string, question: string, evidence: readonly string[]): TrustDecision {
  const { shown, more } = firstOf([...new Set(evidence)], EVIDENCE_SHOWN);
  return {
    id,
    question,
    evidence: [
      ...shown.map(printableLine),
      ...(more > 0 ? [`and ${more} more in the report`] : []),
    ],
  };
}

function cite(evidence: EvidenceEntry): string {
  return `${placeOf(evidence)}  ${evidence.snippet}`;
}
