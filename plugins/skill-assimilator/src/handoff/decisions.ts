import type { TrustDecision } from '@ouroboros-hermes/core';
import { printableLine } from '@ouroboros-hermes/core/text/printable';
import { placeOf } from '@ouroboros-hermes/core/text/words';
import { isScope, SCOPES } from '@ouroboros-hermes/hermes-parse/scopes/scope-table';
import type { EvidenceEntry } from '../map/schema.ts';
import { firstOf, isPlugin, type Subject } from '../map/wording.ts';

const EVIDENCE_SHOWN = 6;

/** What a person must settle before a skill or a plugin runs. Nothing is ever settled for them. */
export function trustDecisions(subject: Subject): TrustDecision[] {
  const effects = [...subject.findings, ...subject.other_effects];
  const scopes = subject.permissions.filter(isScope).filter((scope) => scope !== 'filesystem:read');
  const onLoad = (isPlugin(subject) ? [] : subject.inline_shell).filter(
    ({ accidental }) => !accidental,
  );
  const missing = subject.referenced_files.filter(({ present }) => !present);
  const guesses = subject.certainty.destructive === 'may' ? subject.findings : [];
  const whereFound = [
    decision(
      'may_destroy',
      'Do these lines destroy anything? They only may, so no scope is suggested for them.',
      guesses.filter((finding) => finding.class === 'destructive').map(cite),
    ),
    decision(
      'hostility',
      'Is there an innocent reason for these signs that it hides what it does?',
      subject.hostility.filter(({ confidence }) => confidence !== 'low').map(cite),
    ),
    decision(
      'hosts',
      'May the agent contact these hosts?',
      subject.hosts.map((host) => `${placeOf(host)}  ${host.name}`),
    ),
    decision(
      'setup',
      'May the agent install or use these?',
      subject.setup_requirements.map((need) => `${placeOf(need)}  ${need.name}`),
    ),
    decision(
      'inline_shell',
      'May these commands run as the skill loads? Hermes runs them unasked when skills.inline_shell is on.',
      onLoad.map(({ line, command }) => `SKILL.md:${line}  ${command}`),
    ),
    decision(
      'unanalysed',
      'Have you read what could not be analysed? It may do anything.',
      subject.unanalysed.map((content) => `${placeOf(content)}  ${content.reason}`),
    ),
    decision(
      'missing_files',
      'Can the skill do without these files, which it refers to but does not include?',
      missing.map((file) => `${placeOf(file)}  ${file.path}`),
    ),
  ];
  return [
    ...sourceDecisions(subject),
    ...scopes.map((scope) =>
      decision(
        `scope:${scope}`,
        `Grant ${scope}? It lets the agent ${SCOPES[scope].description}.${scope === 'network:write' ? ' Such a change may delete, overwrite or pay.' : ''}`,
        effects.filter(({ scopes: needed }) => needed.includes(scope)).map(cite),
      ),
    ),
    ...subject.environment_variables
      .filter(({ secret }) => secret)
      .map((variable) =>
        decision(`secret:${variable.name}`, `Give the agent the secret ${variable.name}?`, [
          cite(variable),
        ]),
      ),
    ...whereFound.filter(({ evidence }) => evidence.length > 0),
  ];
}

function sourceDecisions(subject: Subject): TrustDecision[] {
  if (!isPlugin(subject)) {
    return [
      decision('source', "Do you trust the skill's text? The agent will take it as guidance.", []),
    ];
  }
  const undeclared = subject.registrations.filter(({ declared }) => declared === false);
  return [
    decision(
      'source',
      "Do you trust the plugin's code? It runs inside Hermes with all of Hermes's access, where no scope confines it.",
      [subject.loads_reason],
    ),
    ...[
      decision(
        'monkey_patches',
        'May it change these parts of Hermes?',
        subject.monkey_patches.map((patch) => `${placeOf(patch)}  ${patch.target}`),
      ),
      decision(
        'undeclared',
        'May it register these, which its manifest does not declare?',
        undeclared.map(cite),
      ),
    ].filter(({ evidence }) => evidence.length > 0),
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
