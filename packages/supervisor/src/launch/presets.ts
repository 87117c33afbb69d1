import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { CommandError, messageOf } from '@ouroboros-hermes/core/errors';
import { assertReadableVersion } from '@ouroboros-hermes/core/formats/version';
import type { Host } from '@ouroboros-hermes/core/host/host';
import { GuardedReader } from '@ouroboros-hermes/hermes-parse/files/guarded-reader';
import {
  DEFAULT_PROFILE,
  defaultHermesHome,
  readActiveProfile,
  splitHome,
} from '@ouroboros-hermes/hermes-parse/home/hermes-home';
import * as z from 'zod';
import type { Bound } from '../terms/bounds.ts';
import { ALL_SCOPES } from '../terms/grant.ts';
import { fileText } from '../system/files.ts';

const PRESET_VERSION = '1.1';

const scopes = z.array(z.enum(ALL_SCOPES));
const names = z.array(z.string());

/** It has no key that could add to a grant: no confirmation, secret, folder or port. */
const presetSchema = z.object({
  only: scopes.nullable(),
  deny: scopes,
  tools: names.nullable(),
  hosts: names.nullable(),
  sandbox_required: z.boolean(),
  sandbox_strict: z.boolean().optional(),
});

export type Preset = z.infer<typeof presetSchema>;

/** The presets of one Hermes profile, a file each. Commands in the sandbox cannot see them. */
export class Presets {
  readonly profile: string;
  readonly folder: string;

  constructor(chosen: { home: string | null; profile: string | null }, host: Host) {
    const { root, profile } = splitHome(chosen.home ?? defaultHermesHome(host));
    this.profile =
      chosen.profile ??
      (profile === DEFAULT_PROFILE ? readActiveProfile(new GuardedReader(root), root) : profile);
    this.folder = join(host.stateDir, 'presets', this.profile);
  }

  fileOf(name: string): string {
    if (/^[a-z\d][\w-]{0,63}$/i.test(name)) return join(this.folder, `${name}.json`);
    throw new CommandError(
      'usage',
      `"${name}" cannot name a preset. Use letters, digits, - and _.`,
    );
  }

  existingFile(name: string): string {
    if (existsSync(this.fileOf(name))) return this.fileOf(name);
    throw new CommandError(
      'preset_not_found',
      `The profile ${this.profile} has no preset "${name}". To make it: ooo-hermes preset ${name} --profile ${this.profile} --only SCOPES`,
    );
  }

  read(name: string): Preset {
    const file = this.existingFile(name);
    try {
      const document: unknown = JSON.parse(fileText(file));
      assertReadableVersion(document, file, PRESET_VERSION);
      return presetSchema.parse(document);
    } catch (error) {
      if (error instanceof CommandError) throw error;
      const cause = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
      const message = `${file} is not a preset: ${cause}\nSave it again with ooo-hermes preset.`;
      throw new CommandError('preset_unreadable', message);
    }
  }
}

export function boundOfPreset(name: string, preset: Preset): Bound {
  const { only, deny, tools, hosts, sandbox_required, sandbox_strict } = preset;
  const sandbox = sandbox_strict ? 'strict' : sandbox_required ? 'required' : undefined;
  return { source: `the preset ${name}`, only, deny, tools, hosts: hosts ?? undefined, sandbox };
}

export function renderPreset(preset: Preset): string {
  return `${JSON.stringify({ schema_version: PRESET_VERSION, ...preset }, null, 2)}\n`;
}
