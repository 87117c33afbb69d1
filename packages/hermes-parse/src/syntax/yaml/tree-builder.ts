import { isAlias, isMap, isPair, isScalar, type ParsedNode, type Scalar, type YAMLMap } from 'yaml';
import { LIMITS, ourLimit } from '../../limits.ts';
import type { YamlDialect } from './dialect.ts';
import type { YamlMap, YamlNode } from './node.ts';
import { YamlFailure } from './problem.ts';
import { buildScalar, implicitType } from './scalars.ts';
import type { YamlSyntax } from './syntax.ts';

export interface DuplicateKey {
  key: string;
  /** Of the later occurrence, which wins. */
  line: number;
}

const STANDARD_TAG = 'tag:yaml.org,2002:';
const REPEATED_KEY = 'a key is set twice; remove one';
const MAP_TYPES = ['map', 'set'];
const LIST_TYPES = ['seq', 'omap', 'pairs'];

/** Turns a syntax tree into values by the rules of a dialect's safe loader. */
export class TreeBuilder {
  readonly duplicateKeys: DuplicateKey[] = [];
  readonly #syntax: YamlSyntax;
  readonly #dialect: YamlDialect;
  /** An anchor has no node while it is still being built. */
  readonly #anchors = new Map<string, { node?: YamlNode; aliases: number }>();
  /** Counts the aliases inside an alias too, which is what a bomb multiplies. */
  #aliases = 0;

  constructor(syntax: YamlSyntax, dialect: YamlDialect) {
    this.#dialect = dialect;
    this.#syntax = syntax;
  }

  build(source: ParsedNode | null, parentLine: number): YamlNode {
    if (!source) return buildScalar('null', '', parentLine);
    const line = this.#syntax.lineAt(source.range[0]);
    if (isAlias(source)) return this.#expand(source.source, line);

    const { anchor } = source;
    if (anchor && this.#anchors.has(anchor) && this.#dialect === 'pyyaml')
      throw new YamlFailure('an anchor is set twice', line);
    if (anchor) this.#anchors.set(anchor, { aliases: 0 });
    const aliasesBefore = this.#aliases;

    let node: YamlNode;
    if (isScalar(source)) {
      node = buildScalar(scalarType(source, this.#dialect), this.#scalarText(source), line);
    } else if (isMap(source)) {
      checkTag(source, MAP_TYPES, line);
      node = this.#map(source.items, line);
    } else {
      checkTag(source, LIST_TYPES, line);
      const items = source.items.map((item) =>
        isPair<ParsedNode, ParsedNode>(item) ? this.#map([item], line) : this.build(item, line),
      );
      node = { kind: 'list', items, line };
    }
    if (anchor) this.#anchors.set(anchor, { node, aliases: this.#aliases - aliasesBefore });
    return node;
  }

  #expand(name: string, line: number): YamlNode {
    const anchor = this.#anchors.get(name);
    if (!anchor) throw new YamlFailure('a value starts with "*" but is no alias; quote it', line);
    if (!anchor.node)
      throw new YamlFailure(
        'an alias contains itself, which this tool does not follow',
        line,
        'yaml_limit',
      );
    this.#aliases += 1 + anchor.aliases;
    if (this.#aliases <= LIMITS.yamlAliases) return anchor.node;
    throw new YamlFailure(
      `it expands more than ${ourLimit(LIMITS.yamlAliases, 'aliases')}`,
      line,
      'yaml_limit',
    );
  }

  #map(pairs: YAMLMap.Parsed['items'], line: number): YamlMap {
    const merged: YamlMap[][] = [];
    const own = new Map<string, YamlNode>();
    const repeated: DuplicateKey[] = [];
    for (const pair of pairs) {
      const keyLine = pair.key ? this.#syntax.lineAt(pair.key.range[0]) : line;
      const type = isScalar(pair.key) ? scalarType(pair.key, this.#dialect) : undefined;
      if (isScalar(pair.key) && pair.key.range[0] === pair.key.range[1]) {
        throw new YamlFailure('a colon has no key before it', keyLine);
      }
      if (type === 'merge') {
        if (merged.length > 0 && this.#dialect === 'ruamel')
          throw new YamlFailure(REPEATED_KEY, keyLine);
        merged.push(mergeSources(this.build(pair.value, keyLine)));
        continue;
      }
      const key = type === 'value' ? '=' : keyName(this.build(pair.key, keyLine));
      if (own.has(key)) repeated.push({ key, line: keyLine });
      own.set(key, this.build(pair.value, keyLine));
    }
    // ruamel.yaml does not check a mapping that merges another.
    if (repeated[0] && merged.length === 0 && this.#dialect === 'ruamel')
      throw new YamlFailure(REPEATED_KEY, repeated[0].line);
    for (const each of repeated) this.duplicateKeys.push(each);
    const entries = new Map([...merged.flat().flatMap((map) => [...map.entries]), ...own]);
    return { kind: 'map', entries, line };
  }

  /** PyYAML adds no line break to a block scalar that the text ends in the middle of. */
  #scalarText({ source, type, range }: Scalar.Parsed): string {
    const { text } = this.#syntax;
    const isBlock = type === 'BLOCK_LITERAL' || type === 'BLOCK_FOLDED';
    if (!isBlock || range[1] < text.length) return source;
    const lastLine = text.slice(text.lastIndexOf('\n') + 1);
    return lastLine.trim() !== '' && source.endsWith('\n') ? source.slice(0, -1) : source;
  }
}

function scalarType({ tag, type, source = '' }: Scalar, dialect: YamlDialect): string {
  if (tag && tag !== '!') return tag.replace(STANDARD_TAG, '');
  return (tag ? source !== '' : type === 'PLAIN') ? implicitType(source, dialect) : 'str';
}

function checkTag({ tag }: { tag?: string }, types: readonly string[], line: number): void {
  if (!tag || tag === '!' || types.some((type) => tag === STANDARD_TAG + type)) return;
  throw new YamlFailure('a collection has an unknown tag', line);
}

function keyName(key: YamlNode): string {
  if ('value' in key) return String(key.value);
  throw new YamlFailure('a key is a list or a mapping, as in {{name}}; quote it', key.line);
}

/** In the order to apply them: of several, the first wins. */
function mergeSources(node: YamlNode): YamlMap[] {
  return (node.kind === 'list' ? node.items.toReversed() : [node]).map((source) => {
    if (source.kind === 'map') return source;
    throw new YamlFailure('"<<" merges something that is not a mapping', source.line);
  });
}
