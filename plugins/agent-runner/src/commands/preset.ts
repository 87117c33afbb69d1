import { existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import type { CommandContext, CommandResult, Input } from '@ouroboros-hermes/core';
import { CommandError } from '@ouroboros-hermes/core/errors';
import { writeFileAtomic } from '@ouroboros-hermes/core/output/atomic-file';
import { view } from '@ouroboros-hermes/core/terminal/view';
import { shellCommand } from '@ouroboros-hermes/core/text/shell';
import { defaultSettings } from '@ouroboros-hermes/supervisor/launch/base-settings';
import type { PRESET_OPTIONS } from '../options/options.ts';
import { narrow, requireFolders } from '../options/flags.ts';
import { type Preset, Presets, renderPreset } from '@ouroboros-hermes/supervisor/launch/presets';

export function preset(
  { name, remove, ...input }: Input<typeof PRESET_OPTIONS> & { name: string | undefined },
  { host }: CommandContext,
): CommandResult {
  const settings = { ...defaultSettings(host.workdir), profile: input.profile ?? null };
  requireFolders(settings);
  const presets = new Presets(settings, host);
  const { hosts = null, ...narrowing } = narrow(settings.narrowing, input);
  const given = {
    ...narrowing,
    hosts,
    sandbox_required: input.sandbox !== undefined,
    ...(input.sandbox === 'strict' && { sandbox_strict: true }),
  };
  const isSaving = flagsOf(given) !== '';
  if ((isSaving || remove) && (name === undefined || (isSaving && remove)))
    throw new CommandError('usage', 'Name one preset, with either what it narrows or --remove.');
  if (name !== undefined && remove) rmSync(presets.existingFile(name));
  if (name !== undefined && isSaving) {
    mkdirSync(presets.folder, { recursive: true, mode: 0o700 });
    writeFileAtomic(presets.fileOf(name), renderPreset(given), { mode: 0o600 });
  }

  const names = name === undefined || remove ? namesIn(presets.folder) : [name];
  const shown = names.map((each) => ({ name: each, ...presets.read(each) }));
  return {
    document: { profile: presets.profile, presets: shown },
    view: () => [
      view.line(`Presets of the profile ${presets.profile}${shown.length > 0 ? '' : ': none'}`),
      view.table(
        shown.map((each) => [view.tone('accent', each.name), flagsOf(each)]),
        { indent: 2, overflow: 'wrap' },
      ),
    ],
  };
}

function namesIn(folder: string): string[] {
  const files = existsSync(folder) ? readdirSync(folder).sort() : [];
  return files.flatMap((file) => /^([\w-]+)\.json$/.exec(file)?.[1] ?? []);
}

function flagsOf({ only, deny, tools, hosts, sandbox_required, sandbox_strict }: Preset): string {
  const flags = {
    only,
    deny,
    'only-tool': tools,
    host: hosts,
    sandbox: sandbox_required ? [sandbox_strict ? 'strict' : 'required'] : [],
  };
  return shellCommand(
    ...Object.entries(flags).flatMap(([flag, list]) =>
      list?.length ? [`--${flag}`, list.join(',')] : [],
    ),
  );
}
