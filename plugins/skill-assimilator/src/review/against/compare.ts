import { pairUp } from './pair.ts';
import type { Capabilities, Change } from '../../map/review-schema.ts';
import { FACETS, isGiven, NO_CAPABILITIES, type ReviewSubject } from '../subjects.ts';

export interface Comparison {
  unchanged: number;
  changes: Change[];
}

/** @param isWhole False where one subject was picked out, so that the absence of others means nothing. */
export function compare(
  earlier: readonly ReviewSubject[],
  current: readonly ReviewSubject[],
  isWhole: boolean,
): Comparison {
  const pairs = pairUp(earlier, current, isWhole);
  const kept = new Set(pairs.values());
  const changes = current.flatMap((subject) => {
    const paired = pairs.get(subject);
    const before = paired && withHermesChanges(upToDate(paired, subject), subject);
    const status = before ? statusOf(before, subject, isWhole) : 'added';
    return status ? [changeOf(status, subject, before, subject, isWhole)] : [];
  });
  const removed = earlier
    .filter((subject) => isWhole && !kept.has(subject))
    .map((subject) => changeOf('removed', subject, subject, undefined, isWhole));
  return { unchanged: current.length - changes.length, changes: [...changes, ...removed] };
}

export function isEmpty(capabilities: Capabilities): boolean {
  return FACETS.every((facet) => capabilities[facet].length === 0);
}

/**
 * The first maps hash a setting without its scripts, and take less from its entry. Where that
 * entry is as it was, what it says is no gain.
 */
function upToDate(before: ReviewSubject, now: ReviewSubject): ReviewSubject {
  if (before.entryHash !== undefined || before.hash !== now.entryHash) return before;
  const { state, external_tools: programs } = now.capabilities;
  const wasOn = before.capabilities.state.length > 0;
  const capabilities = {
    ...before.capabilities,
    external_tools: programs,
    ...(wasOn && state.length > 0 && { state }),
  };
  return {
    ...before,
    hash: now.hash,
    files: now.files,
    executables: now.executables,
    capabilities,
  };
}

/** The first maps, which have no certainty, were made by rules that saw no change to Hermes. */
function withHermesChanges(before: ReviewSubject, now: ReviewSubject): ReviewSubject {
  if (before.certainty !== undefined) return before;
  const { hermes_changes: changes } = now.capabilities;
  return { ...before, capabilities: { ...before.capabilities, hermes_changes: changes } };
}

function statusOf(
  before: ReviewSubject,
  now: ReviewSubject,
  isWhole: boolean,
): Change['status'] | undefined {
  // The hash leaves out the execute bit.
  if (before.hash !== now.hash || fileChanges(before, now).changed.length > 0) return 'changed';
  if (!isEmpty(gainsOf(now, before, isWhole)) || !isEmpty(difference(before, now)))
    return 'reassessed';
  // A skill inspected alone has a shorter id than it has in its library.
  return isWhole && before.id !== now.id && now.kind !== 'setting' ? 'moved' : undefined;
}

function changeOf(
  status: Change['status'],
  { kind, id }: ReviewSubject,
  before: ReviewSubject | undefined,
  now: ReviewSubject | undefined,
  isWhole: boolean,
): Change {
  const gained = gainsOf(now, before, isWhole);
  // A map quotes no argument, so an edit to a setting that is on may be any gain at all.
  // So may an edit to what we do not know.
  if (
    status === 'changed' &&
    now?.capabilities.state.some((each) => each === 'enabled' || each === 'unknown')
  )
    gained.state.push('edited');
  return {
    kind,
    id,
    status,
    previous_id: before && before.id !== id ? before.id : null,
    content_sha256: now?.hash ?? null,
    previous_content_sha256: before?.hash ?? null,
    files: fileChanges(before, now),
    gained,
    lost: difference(before, now),
  };
}

/**
 * A skill that is no longer disabled gains all that it does, and an opt-out what it newly spares.
 * To go from `may` to `does` is a gain too.
 */
function gainsOf(
  now: ReviewSubject | undefined,
  before: ReviewSubject | undefined,
  isWhole: boolean,
): Capabilities {
  const isBack = isWhole && before?.isDisabled && !now?.isDisabled;
  const gained = difference(now, isBack ? undefined : before);
  for (const name of now?.spared ?? [])
    if (before?.spared?.includes(name) === false) gained.state.push(`allows ${name}`);
  for (const [name, certainty] of Object.entries(now?.certainty ?? {}))
    if (certainty === 'does' && before?.certainty?.[name] === 'may')
      gained.state.push(`does ${name}`);
  return gained;
}

/** What `left` can do and `right` cannot. */
function difference(
  left: ReviewSubject | undefined,
  right: ReviewSubject | undefined,
): Capabilities {
  const only = { ...NO_CAPABILITIES };
  for (const facet of FACETS) {
    const held = right?.capabilities[facet] ?? [];
    // Whatever does change a part of Hermes also may.
    const implied = facet === 'hermes_changes' ? held.map((part) => `${part}?`) : [];
    const shared = new Set([...held, ...implied]);
    only[facet] = [...new Set(left?.capabilities[facet])].filter(
      (value) => !shared.has(value) && !isGiven(facet, value),
    );
  }
  return only;
}

/** Against a lock, only a change of an execute bit can be told. */
function fileChanges(
  before: ReviewSubject | undefined,
  now: ReviewSubject | undefined,
): Change['files'] {
  const isListed = !before || before.files !== undefined;
  const earlier = new Map(before?.files?.map(({ path, sha256 }) => [path, sha256]));
  const couldRun = before?.executables && new Set(before.executables);
  const files: Change['files'] = { added: [], removed: [], changed: [] };
  for (const { path, sha256, executable } of now?.files ?? []) {
    if (isListed && !earlier.has(path)) files.added.push(path);
    else if (isListed && earlier.get(path) !== sha256) files.changed.push(path);
    else if (couldRun && couldRun.has(path) !== executable) files.changed.push(path);
    earlier.delete(path);
  }
  return { ...files, removed: [...earlier.keys()] };
}
