import { scryptSync } from 'node:crypto';
import { maskEvidentSecrets } from '../secrets/mask.ts';
import { isSecretName } from '../secrets/secret-name.ts';
import { sha256 } from '../files/sha256.ts';
import { type JsonValue, type YamlNode, yamlText } from '../syntax/yaml/node.ts';

// Maps and waivers store these hashes, so neither the cost nor the form below may ever change.
const COST = { N: 2 ** 12, r: 8, p: 1 };
const HASH_BYTES = 32;

const LEFT_OUT = '[masked]';
const FLAG_AND_VALUE = /(?<!\S)(--?[\w-]+)[ =](?!-)(["']?)[\w.@+/=!#%^*:,~-]+\2(?!\S)/g;
const CODE_OR_REFERENCE = /`[^`]*`|\$\([^)]*\)|\$\{[^}]*\}/g;

/**
 * A hash of all that a setting says, arguments included, whatever its layout. A hash lets its
 * reader test guesses, so the secrets that we recognise are left out of it, and scrypt makes each
 * guess at any other slow.
 */
export function contentHash(
  label: string,
  content: readonly (YamlNode | string | undefined)[],
): string {
  const parts = content.map((part) => (typeof part === 'object' ? canonical(part, '') : part));
  if (parts.every((part) => part === undefined)) return sha256(label);
  return sha256(scryptSync(JSON.stringify(parts), label, HASH_BYTES, COST));
}

export function isSecretKey(key: string): boolean {
  return isSecretName(key) || /^(?:authorization|cookie)$/i.test(key);
}

/** The flag, such as `--token`, that makes a secret of one item in a list of arguments. */
export function secretFlagBefore(items: readonly YamlNode[], index: number): string | undefined {
  const [flag = '', value = ''] = [yamlText(items[index - 1]), yamlText(items[index])];
  return /^--?[\w-]+$/.test(flag) && isSecretName(flag) && !value.startsWith('-')
    ? flag
    : undefined;
}

function canonical(node: YamlNode, key: string): JsonValue {
  if (node.kind === 'map') {
    return [...node.entries]
      .toSorted(([left], [right]) => (left < right ? -1 : 1))
      .map(([name, value]) => ({ [name]: canonical(value, name) }));
  }
  if (node.kind === 'list') {
    return node.items.map((item, index) =>
      canonical(item, secretFlagBefore(node.items, index) ?? key),
    );
  }
  if (node.kind === 'boolean' || node.kind === 'null') return node.value;
  // What is run or looked up is no secret, even where one would stand.
  const live = node.text.match(CODE_OR_REFERENCE) ?? [];
  return [isSecretKey(key) ? LEFT_OUT : withoutSecrets(node.text), ...live.map(withoutSecrets)];
}

function withoutSecrets(text: string): string {
  // Masking alone takes the plain word in `--password fern` for prose.
  return maskEvidentSecrets(
    text.replace(FLAG_AND_VALUE, (all, flag: string) =>
      isSecretName(flag) ? `${flag} ${LEFT_OUT}` : all,
    ),
  );
}
