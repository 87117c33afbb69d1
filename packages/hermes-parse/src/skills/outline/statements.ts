import type { ListItem, Nodes, Paragraph } from 'mdast';
import type { OutlineText } from './outline.ts';
import { inlineText, lineOf, plainText, type Section } from './sections.ts';
import { sectionTopic, type Topic, topicOf } from './topics.ts';

/** A paragraph, list item or table row, with the topic that its heading or label gives it. */
export interface Statement extends OutlineText {
  topic: Topic | undefined;
  /** The heading or label above it. */
  under: string;
}

const LABEL_CHARACTERS = 80;
const LABELLED_TOPICS: readonly (Topic | undefined)[] = [
  'when',
  'when_not',
  'limits',
  'verification',
];

export function readStatements(section: Section): Statement[] {
  const usual = { topic: sectionTopic(section), under: section.title };
  // A heading under "Pitfalls" is the pitfall, and its text the explanation.
  const isNamedPitfall = usual.topic === 'limits' && topicOf(section.title) === undefined;
  let context = usual;
  const statements = section.blocks.flatMap((block, index): Statement[] => {
    const text = block.type === 'paragraph' ? plainText(block) : '';
    const isLabel = text.endsWith(':') && section.blocks[index + 1]?.type === 'list';
    if (isLabel) {
      const topic = topicOf(text.length > LABEL_CHARACTERS ? '' : text);
      if (LABELLED_TOPICS.includes(topic)) {
        context = { topic, under: text };
        return [];
      }
    }
    const found = textsOf(block).map((each) => ({ ...each, ...ownLabel(each.text, context) }));
    context = usual;
    return found;
  });
  if (!isNamedPitfall) return statements;
  const text = [section.title, statements[0]?.text].filter(Boolean).join(': ');
  const rest = statements.slice(1).map((each) => ({ ...each, topic: undefined }));
  return [{ text, line: section.line, ...usual }, ...rest];
}

/** An item's own words, followed by those of the items below it. */
export function itemText(item: ListItem): string {
  const own = item.children.filter((child) => child.type === 'paragraph').map(plainText);
  const below = item.children.flatMap((child) =>
    child.type === 'list' ? child.children.map(itemText) : [],
  );
  const lead = own.join(' ');
  return [below.length > 0 && !/[.:!?]$/.test(lead) ? `${lead}:` : lead, below.join('; ')]
    .join(' ')
    .replace(/^\[[ xX]\] /, '')
    .trim();
}

export function isTable(paragraph: Paragraph): boolean {
  return /^\|.*\n\|? ?:?-+:? ?\|/.test(inlineText(paragraph));
}

/** "Skip for: typo fixes" carries its own label. */
function ownLabel(text: string, context: Omit<Statement, 'text' | 'line'>): typeof context {
  const label = /^[^:.]{3,40}(?=: )/.exec(text)?.[0];
  const topic = label === undefined ? undefined : topicOf(label);
  return topic === 'when_not' || (topic === 'when' && !context.topic)
    ? { topic, under: '' }
    : context;
}

function textsOf(node: Nodes): OutlineText[] {
  if (node.type === 'blockquote') return node.children.flatMap(textsOf);
  if (node.type === 'list') {
    return node.children.map((item) => ({ text: itemText(item), line: lineOf(item) }));
  }
  if (node.type !== 'paragraph') return [];
  if (!isTable(node)) return [{ text: plainText(node), line: lineOf(node) }];
  return inlineText(node)
    .split('\n')
    .map((row, index) => ({ text: cells(row).join(' — '), line: lineOf(node) + index }))
    .slice(2);
}

function cells(row: string): string[] {
  return row.split(/(?<=^| )\|(?= |$)/).flatMap((cell) => cell.trim() || []);
}
