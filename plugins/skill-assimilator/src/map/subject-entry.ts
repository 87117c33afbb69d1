import type { Analysis } from '@ouroboros-hermes/hermes-parse';
import { certaintyOf, suggestedScopes } from '@ouroboros-hermes/hermes-parse/effects/certainty';
import { riskClassesOf } from '@ouroboros-hermes/hermes-parse/effects/risk-classes';
import type { FolderFiles } from '@ouroboros-hermes/hermes-parse/skills/folder-files';
import type { DeclaredVariable } from '@ouroboros-hermes/hermes-parse/skills/frontmatter/variables';
import { effectEntries, evidenceEntry, mentionEntry } from './effect-entries.ts';
import type { SubjectEntry } from './schema.ts';

interface Subject {
  id: string;
  name: string;
  description: string;
  version: string | undefined;
  path: string;
  origin: string;
  profile: string | undefined;
  linkedFrom: string | undefined;
  variables: readonly Pick<DeclaredVariable, 'name' | 'field' | 'optional'>[];
}

/** A folder's files without their bytes. */
export type Listing = Pick<SubjectEntry, 'content_sha256' | 'files' | 'left_out'> & {
  /** Those of `left_out` that could be run. */
  executables: string[];
};

type IdentityKey = Exclude<keyof Subject, 'linkedFrom' | 'variables'> | 'linked_from';

/** What follows from the files alone, wherever they lie. */
export type AnalysedEntry = Omit<SubjectEntry, IdentityKey>;

/** The keys that a skill and a plugin share. */
export function subjectEntry(
  subject: Subject,
  files: FolderFiles,
  analysis: Analysis,
): SubjectEntry {
  return {
    ...identityEntry(subject),
    ...analysedEntry(subject.variables, listingOf(files), analysis),
  };
}

export function identityEntry(subject: Subject): Pick<SubjectEntry, IdentityKey> {
  return {
    id: subject.id,
    name: subject.name,
    description: subject.description,
    version: subject.version ?? null,
    path: subject.path,
    origin: subject.origin,
    profile: subject.profile ?? null,
    linked_from: subject.linkedFrom ?? null,
  };
}

export function listingOf({ contentSha256, files, leftOut }: FolderFiles): Listing {
  return {
    content_sha256: contentSha256,
    files: files.map(({ path, sha256, size, executable }) => ({ path, sha256, size, executable })),
    left_out: leftOut.map(({ path, reason }) => ({ path, reason })),
    executables: leftOut.flatMap(({ path, executable }) => (executable ? path : [])),
  };
}

export function analysedEntry(
  variables: Subject['variables'],
  listing: Listing,
  analysis: Analysis,
): AnalysedEntry {
  return {
    content_sha256: listing.content_sha256,
    risk_classes: riskClassesOf(analysis),
    certainty: certaintyOf(analysis),
    permissions: ['filesystem:read', ...suggestedScopes(analysis)],
    secrets: analysis.variables.filter(({ secret }) => secret).map(({ name }) => name),
    ...effectEntries(analysis),
    unanalysed: analysis.unanalysed.map(({ file, line, reason, runnable }) => ({
      file,
      line: line ?? null,
      reason,
      runnable,
    })),
    hostility: analysis.hostility.map((sign) => ({
      ...evidenceEntry(sign),
      confidence: sign.confidence,
      caveat: sign.caveat ?? null,
      ...(sign.fullText !== undefined && { full_text: sign.fullText }),
    })),
    mismatches: analysis.mismatches.map((mismatch) => ({
      ...mentionEntry(mismatch),
      kind: mismatch.kind,
      problem: mismatch.problem,
    })),
    environment_variables: analysis.variables.map((variable) => {
      const declared = variables.find(({ name }) => name === variable.name);
      return {
        ...mentionEntry(variable),
        secret: variable.secret,
        declared_in: declared?.field ?? null,
        optional: declared?.optional ?? false,
      };
    }),
    external_tools: analysis.programs.map(mentionEntry),
    hosts: analysis.hosts.map(mentionEntry),
    hermes_tools: analysis.hermesTools.map(mentionEntry),
    setup_requirements: analysis.requirements.map((need) => ({
      ...mentionEntry(need),
      kind: need.kind,
      manager: need.manager ?? null,
    })),
    referenced_files: analysis.references.map((reference) => ({
      path: reference.path,
      present: reference.present,
      ...evidenceEntry(reference),
    })),
    shell_snippets: analysis.shellSnippets.map(evidenceEntry),
    files: listing.files,
    left_out: listing.left_out,
  };
}
