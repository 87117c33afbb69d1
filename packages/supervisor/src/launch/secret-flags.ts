import { CommandError } from '@ouroboros-hermes/core/errors';
import { isVariableName } from '@ouroboros-hermes/hermes-parse/secrets/secret-name';
import { isHostName, isThisMachine } from '../sandbox/proxy/addresses.ts';
import { plainHost } from '../terms/hosts.ts';
import { splitSecret, withHosts } from '../terms/secrets.ts';
import type { SandboxMode } from '../terms/settings.ts';

/** What `--secret` was given, checked and in one spelling. No error repeats what may be a value. */
export function checkedSecrets(given: readonly string[], sandbox: SandboxMode): string[] {
  const secrets = [...new Set(given.map(checked))];
  for (const brokered of withHosts(secrets)) {
    const { name } = splitSecret(brokered);
    if (secrets.includes(name)) {
      throw usage(
        `--secret ${name} would hand over what --secret ${brokered} keeps from commands. Give one of the two.`,
      );
    }
    if (sandbox === 'off') {
      throw usage(
        `--secret ${brokered} needs the sandbox, whose proxy adds the value, and the sandbox is off. Use --sandbox auto, or hand the value to commands with --secret ${name}.`,
      );
    }
  }
  return secrets;
}

function checked(text: string): string {
  const { name, host } = splitSecret(text);
  if (!isVariableName(name)) {
    throw usage(
      "--secret takes the name of a variable, not its value: NAME or NAME@HOST. Set it in your environment or in Hermes's .env.",
    );
  }
  if (host === undefined) return name;
  const plain = plainHost(host);
  if (isHostName(plain)) return `${name}@${plain}`;
  throw usage(
    isThisMachine(plain.replace(/:\d+$/, ''))
      ? '--secret NAME@HOST sends a value only to another machine, over HTTPS. For a server on this one, use --secret NAME with --port.'
      : "--secret NAME@HOST takes a host's name after the @, such as api.example.com, with no scheme, port, path or *.",
  );
}

function usage(message: string): CommandError {
  return new CommandError('usage', message);
}
