import type { Code, List, Nodes } from 'mdast';
import type { OutlineStep, OutlineText, SkillOutline } from './outline.ts';
import { allBlocks, descendants, lineOf, plainText, type Section } from './sections.ts';
import { isTable, itemText } from './statements.ts';
import { isTitle, sectionTopic, topicOf } from './topics.ts';

type Steps = Pick<SkillOutline, 'steps' | 'stepsFrom'>;

const NAMED_STEP =
  /^[^\p{L}\d]*(?:step|phase|stage|pass|paso|étape|schritt|步骤|ステップ) ?\d+[a-z]?\b[\s.:)—–-]*/iu;
const NUMBERED = /^\d+[a-z]?[.):] +/;
const BROAD_HEADING =
  /^(?:(?:common|core|basic) )?(?:usage|commands|operations|workflows|tasks|quick reference)$/i;
const SHELL_LANGUAGES = /^(?:bash|sh|shell|zsh|console|terminal|powershell|pwsh)$/i;
const LOOKS_LIKE_COMMAND = /^(?:\$ )?(?:\.\/|[a-z])[\w./-]* [\w"'$./<~-]/;

/** Takes the strongest sign of order that the skill gives, down to its sections as they stand. */
export function findSteps(sections: readonly Section[]): Steps {
  const working = sections.filter(isWorking);
  const procedures = working.filter((section) => sectionTopic(section) === 'procedure');
  const topLevel = working.filter(({ parent }) => !parent?.parent || isTitle(parent));
  return (
    stepHeadings(working, NAMED_STEP) ??
    stepHeadings(procedures, NUMBERED) ??
    numberedList(procedures.filter((section) => isMainProcedure(section, topLevel))) ??
    stepHeadings(
      topLevel.filter((section) => !section.parent || isTitle(section)),
      NUMBERED,
    ) ??
    numberedList(topLevel.length > 3 ? [] : topLevel) ??
    workingSections(topLevel) ??
    bareText(sections)
  );
}

function isWorking(section: Section): boolean {
  const topic = sectionTopic(section);
  return topic === undefined || topic === 'procedure' || topic === 'overview';
}

/** As against the procedure of just one among many topics. */
function isMainProcedure(section: Section, topLevel: readonly Section[]): boolean {
  if (topicOf(section.title) !== 'procedure') return false;
  if (topLevel.length < 4) return true;
  const words = section.title.replace(/^the | ?[(:—].*/gi, '').split(' ');
  const steps = section.blocks.filter(isNumbered).flatMap(({ children }) => children);
  return topLevel.includes(section) && words.length <= (steps.length > 2 ? 2 : 1);
}

/** The shallowest run of numbered headings among the children of these sections. */
function stepHeadings(parents: readonly Section[], pattern: RegExp): Steps | undefined {
  const found = parents.flatMap(({ children }) =>
    children.filter(({ title }) => pattern.test(title)),
  );
  const depth = Math.min(...found.map((section) => section.depth));
  const run = found.filter((section) => section.depth === depth);
  if (run.length < 2) return undefined;
  // Several procedures may each count from one; the heading above tells them apart.
  const isSeveral = new Set(run.map(({ parent }) => parent)).size > 1;
  const steps = run.map((section) => {
    const title = section.title.replace(pattern, '') || section.title;
    return sectionStep(section, isSeveral ? `${section.parent?.title}: ${title}` : title);
  });
  return { steps, stepsFrom: 'step_headings' };
}

function numberedList(sections: readonly Section[]): Steps | undefined {
  for (const { blocks } of sections) {
    const steps: OutlineStep[] = [];
    for (const block of blocks) {
      const last = steps.at(-1);
      if (!isNumbered(block)) {
        // A fence that is not indented ends the list, but belongs to its last item.
        if (last && block.type === 'code') last.command ??= firstCommand([block]);
        continue;
      }
      if (last && (block.start ?? 1) <= 1) break;
      for (const item of block.children) {
        const command = firstCommand([item]);
        steps.push({ text: itemText(item), line: lineOf(item), detail: undefined, command });
      }
    }
    if (steps.length > 1) return { steps, stepsFrom: 'numbered_list' };
  }
  return undefined;
}

function workingSections(topLevel: readonly Section[]): Steps | undefined {
  const chosen = topLevel
    .filter((section) => section.parent && !isTitle(section))
    .filter((section) => sectionTopic(section) !== 'overview');
  // A few broad headings, such as "Usage", say less than the headings under them.
  const expanded = chosen.flatMap((section) =>
    section.children.length > 1 && (chosen.length < 3 || isBroad(section))
      ? section.children.filter(isWorking)
      : section,
  );
  const steps = expanded.map((section) =>
    sectionStep(section, section.title.replace(NUMBERED, '')),
  );
  return steps.length > 0 ? { steps, stepsFrom: 'sections' } : undefined;
}

function isBroad(section: Section): boolean {
  return sectionTopic(section) === 'procedure' || BROAD_HEADING.test(section.title);
}

/** A skill without working sections is its own instructions. */
function bareText(sections: readonly Section[]): Steps {
  const steps: OutlineStep[] = [];
  const blocks = sections.filter(isWorking).flatMap((section) => section.blocks);
  for (const node of blocks.flatMap((block): Nodes[] =>
    block.type === 'list' ? block.children : [block],
  )) {
    const text = node.type === 'listItem' ? itemText(node) : isProse(node) ? plainText(node) : '';
    const command = firstCommand([node]);
    const last = steps.at(-1);
    if (text) steps.push({ text, line: lineOf(node), detail: undefined, command });
    else if (last && !last.command) last.command = command;
    else if (command) steps.push({ ...command, detail: undefined, command });
  }
  return { steps, stepsFrom: 'text' };
}

function sectionStep(section: Section, text: string): OutlineStep {
  const blocks = allBlocks(section);
  const [first, second] = section.blocks;
  const lead = first && isProse(first) ? plainText(first) : '';
  const list = lead.endsWith(':') ? second : lead ? undefined : first;
  const items = list?.type === 'list' ? list.children.map(itemText) : [];
  const parts = first ? items : section.children.map(({ title }) => title);
  const detail = `${lead} ${parts.join('; ')}`.trim() || undefined;
  return { text, line: section.line, detail, command: firstCommand(blocks) };
}

function isProse(node: Nodes): boolean {
  return node.type === 'paragraph' && !isTable(node);
}

function isNumbered(node: Nodes): node is List {
  return node.type === 'list' && node.ordered === true;
}

function firstCommand(nodes: readonly Nodes[]): OutlineText | undefined {
  for (const node of nodes.flatMap(descendants)) {
    const command = node.type === 'code' ? commandIn(node) : undefined;
    if (command) return command;
  }
  return undefined;
}

function commandIn(code: Code): OutlineText | undefined {
  if (code.lang && !SHELL_LANGUAGES.test(code.lang)) return undefined;
  const lines = code.value.split('\n').map((line) => line.trim());
  const isCode = (line: string): boolean => line !== '' && !line.startsWith('#');
  const isPreparation = (line: string): boolean =>
    /^(?:(?:export )?\w+=(?:\S*|"[^"]*")|cd \S+)(?: +#.*)?$/.test(line);
  const action = lines.findIndex((line) => isCode(line) && !isPreparation(line));
  const start = action < 0 ? lines.findIndex(isCode) : action;
  if (start < 0 || (!code.lang && !LOOKS_LIKE_COMMAND.test(lines[start] ?? ''))) return undefined;
  const end = lines.findIndex((line, index) => index >= start && !line.endsWith('\\'));
  const text = lines
    .slice(start, end < 0 ? undefined : end + 1)
    .map((line) => line.replace(/ ?\\$/, ''))
    .join(' ');
  // An indented block has no opening fence, and so takes no more lines than its text.
  const height = (code.position?.end.line ?? 0) - lineOf(code) + 1;
  const fenceLines = height > lines.length ? 1 : 0;
  return { text: text.replace(/^\$ /, ''), line: lineOf(code) + fenceLines + start };
}
