import { MASK, maskArguments, maskSecrets } from '../../secrets/mask.ts';
import { isSecretName } from '../../secrets/secret-name.ts';
import type { JsonObject, JsonValue } from '../../syntax/yaml/node.ts';

/** Output is masked string by string, which would miss a secret that only its key gives away. */
export function withoutLiteralSecrets(fields: JsonObject): JsonObject {
  // `{ key: service.api_key, default: … }` names its value in a sibling field.
  const label = [fields.key, fields.name, fields.env_var].find(
    (value) => typeof value === 'string',
  );
  const { command, args } = fields;
  const withProgram = typeof command === 'string' && Array.isArray(args);
  const masked = withProgram ? { ...fields, args: maskList([command, ...args]).slice(1) } : fields;
  return Object.fromEntries(
    Object.entries(masked).map(([key, value]) => [
      maskSecrets(key),
      maskField(label !== undefined && (key === 'default' || key === 'value') ? label : key, value),
    ]),
  );
}

function maskField(name: string, value: JsonValue): JsonValue {
  if (Array.isArray(value)) return maskList(value).map((item) => maskField(name, item));
  if (value === null || typeof value === 'boolean') return value;
  if (typeof value === 'object') return withoutLiteralSecrets(value);
  const assignment = `SECRET=${JSON.stringify(String(value))}`;
  return isSecretName(name) && maskSecrets(assignment) !== assignment ? MASK : value;
}

/** A list may be a command line, in which only its neighbours give a password away. */
function maskList(items: readonly JsonValue[]): JsonValue[] {
  const texts = items.map((item) => (typeof item === 'object' ? '' : String(item)));
  const masked = maskArguments(texts);
  return items.map((item, index) =>
    masked[index] === texts[index] ? item : (masked[index] ?? MASK),
  );
}
