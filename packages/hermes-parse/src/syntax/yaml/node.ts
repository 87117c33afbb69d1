export type JsonValue = string | number | boolean | null | JsonValue[] | JsonObject;
export interface JsonObject {
  [key: string]: JsonValue;
}

interface Scalar<Kind, Value> {
  kind: Kind;
  value: Value;
  /** As written, without quotes: `1.10` where the value is 1.1. */
  text: string;
  line: number;
}

export type YamlScalar =
  | Scalar<'string' | 'date' | 'binary', string>
  | Scalar<'integer' | 'float', number>
  | Scalar<'boolean', boolean>
  | Scalar<'null', null>;

export interface YamlList {
  kind: 'list';
  items: YamlNode[];
  line: number;
}

export interface YamlMap {
  kind: 'map';
  entries: Map<string, YamlNode>;
  line: number;
}

export type YamlNode = YamlScalar | YamlList | YamlMap;

/** The node at a path of keys, if every step on the way is a mapping. */
export function yamlField(node: YamlNode | undefined, ...keys: string[]): YamlNode | undefined {
  return keys.reduce((at, key) => (at?.kind === 'map' ? at.entries.get(key) : undefined), node);
}

/** A scalar as its author wrote it. Undefined for null and for collections. */
export function yamlText(node: YamlNode | undefined): string | undefined {
  return node && 'text' in node && node.kind !== 'null' ? node.text : undefined;
}

/** A list's items, or any other value as a list of one. */
export function yamlItems(node: YamlNode | undefined): YamlNode[] {
  if (!node || node.kind === 'null') return [];
  return node.kind === 'list' ? node.items : [node];
}

/** Each scalar of a list, or the one scalar, as written. */
export function yamlTexts(node: YamlNode | undefined): string[] {
  return yamlItems(node).flatMap((item) => yamlText(item)?.trim() || []);
}

/** The value that PyYAML builds. Dates, binary data and non-finite numbers stay as written. */
export function yamlValue(node: YamlNode): JsonValue {
  return toJson(node, ({ value, text }) =>
    typeof value === 'number' && !Number.isFinite(value) ? text : value,
  );
}

/** Like `yamlValue`, but a scalar that JSON would spell differently (`1.10`, `no`) stays text. */
export function yamlValueAsWritten(node: YamlNode): JsonValue {
  return toJson(node, ({ value, text }) =>
    value === null || JSON.stringify(value) === text.toLowerCase() ? value : text,
  );
}

function toJson(node: YamlNode, convert: (scalar: YamlScalar) => JsonValue): JsonValue {
  if (node.kind === 'list') return node.items.map((item) => toJson(item, convert));
  if (node.kind !== 'map') return convert(node);
  return Object.fromEntries([...node.entries].map(([key, item]) => [key, toJson(item, convert)]));
}

export function textNode(text: string, line: number): YamlScalar {
  return { kind: 'string', value: text, text, line };
}

export function emptyMap(): YamlMap {
  return { kind: 'map', entries: new Map(), line: 1 };
}
