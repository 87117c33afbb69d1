import type { HermesRelease } from '../home/releases.ts';
import { join } from 'node:path';
import type { GuardedReader } from '../files/guarded-reader.ts';
import { type Automation, type Note, warning } from './automation.ts';

/** One entry of `context_from`. */
export interface ContextLink {
  id: string;
  /** Only `linked`, `own_output` and `saved_output` (of a job that is gone) bring anything in. */
  status: 'linked' | 'own_output' | 'saved_output' | 'dangling' | 'not_hex' | 'self';
  /** Where Hermes saves that job's output. Absolute, and set only if something comes in. */
  folder?: string;
}

const PROBLEMS = {
  saved_output: 'is no job here, so the same old output comes in on every run',
  dangling: 'is no job here and has no saved output, so nothing comes in',
  not_hex: 'is not a lower-case hex id, so Hermes skips it',
  self: 'is not read by this release of Hermes, which skips it',
};

export function linkContext(
  job: Automation,
  ids: ReadonlySet<string>,
  outputs: string,
  reader: GuardedReader,
  { has }: HermesRelease,
): ContextLink[] {
  return (job.noAgent ? [] : job.contextFrom).map((id): ContextLink => {
    const isOwn = id.toLowerCase() === 'self';
    if (isOwn && !has.ownContext) return { id, status: 'self' };
    const source = isOwn ? job.id : id;
    if (!/^[\da-f]+$/.test(source)) return { id: source, status: 'not_hex' };
    const folder = join(outputs, source);
    if (isOwn) return { id, status: 'own_output', folder };
    if (ids.has(id)) return { id, status: 'linked', folder };
    const hasOutput = reader.list(folder)?.some(({ name }) => name.endsWith('.md'));
    return hasOutput ? { id, status: 'saved_output', folder } : { id, status: 'dangling' };
  });
}

export function contextNotes(links: readonly ContextLink[]): Note[] {
  return links.flatMap(({ id, status }) =>
    status === 'linked' || status === 'own_output'
      ? []
      : warning(`context_${status}`, `"${id}" in context_from ${PROBLEMS[status]}.`),
  );
}

/**
 * For each node, the labels of all nodes that lead to it. Each label crosses each edge once, so
 * long chains and cycles take linear time.
 */
export function spread<Node, Label>(
  edges: readonly (readonly [from: Node, to: Node])[],
  labelsOf: (node: Node) => readonly Label[],
): Map<Node, Set<Label>> {
  const onward = successors(edges);
  const arrived = new Map<Node, Set<Label>>();
  const pending = edges.flatMap(([from, to]) => labelsOf(from).map((label) => ({ to, label })));
  for (let step = pending.pop(); step; step = pending.pop()) {
    const labels = arrived.get(step.to) ?? new Set();
    if (labels.has(step.label)) continue;
    arrived.set(step.to, labels.add(step.label));
    for (const to of onward.get(step.to) ?? []) pending.push({ to, label: step.label });
  }
  return arrived;
}

/** The nodes that lie on a cycle, by Kosaraju's two walks. */
export function onCycles<Node>(edges: readonly (readonly [from: Node, to: Node])[]): Set<Node> {
  const forward = successors(edges);
  const backward = successors(edges.map(([from, to]) => [to, from] as const));
  const [seen, placed] = [new Set<Node>(), new Set<Node>()];
  const finished = [...forward.keys()].flatMap((node) => walk(node, forward, seen));
  const groups = finished.toReversed().map((node) => walk(node, backward, placed));
  const loops = edges.filter(([from, to]) => from === to).map(([node]) => node);
  return new Set([...groups.filter((group) => group.length > 1).flat(), ...loops]);
}

/** The unseen nodes that `start` leads to, each after those that it leads to. */
function walk<Node>(start: Node, onward: Map<Node, Node[]>, seen: Set<Node>): Node[] {
  const finished: Node[] = [];
  const stack = [{ node: start, entered: false }];
  for (let top = stack.pop(); top; top = stack.pop()) {
    if (top.entered) finished.push(top.node);
    if (seen.has(top.node)) continue;
    seen.add(top.node);
    stack.push({ node: top.node, entered: true });
    for (const node of onward.get(top.node) ?? []) stack.push({ node, entered: false });
  }
  return finished;
}

function successors<Node>(edges: readonly (readonly [Node, Node])[]): Map<Node, Node[]> {
  const onward = new Map<Node, Node[]>();
  for (const [from, to] of edges) {
    const targets = onward.get(from) ?? [];
    targets.push(to);
    onward.set(from, targets);
  }
  return onward;
}
