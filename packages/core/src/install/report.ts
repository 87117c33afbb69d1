import { dirname } from 'node:path';
import type { NextCommand } from '../formats/account.ts';
import type { Trust } from '../host/trust.ts';
import { view, type ViewBlock } from '../terminal/view.ts';
import { shellCommand } from '../text/shell.ts';
import type { BinaryLink } from './binary-link.ts';

export interface InstallReport {
  plugin: string;
  version: string;
  previous_version: string | null;
  plugin_home: string;
  link: BinaryLink | null;
  trust_state: Trust['state'];
  granted_scopes: string[];
  /** Granted before this install, and no longer. */
  cleared_scopes: string[];
  next_commands: NextCommand[];
}

export interface UninstallReport {
  plugin: string;
  removed_version: string | null;
  removed_links: string[];
  state_dir: string;
  next_commands: NextCommand[];
}

export function installView(report: InstallReport, binary: string): ViewBlock[] {
  const { plugin, version, previous_version: previous, link } = report;
  const replacing = previous === null || previous === version ? '' : `, in place of ${previous}`;
  return [
    view.line(view.tone('good', `Installed ${plugin} ${version}`), `${replacing}.`),
    ...(link ? linkView(link, binary) : []),
    view.line(),
    view.paragraph(trustSentence(report)),
    ...commandsView(report.next_commands),
  ];
}

export function uninstallView(report: UninstallReport): ViewBlock[] {
  const { plugin, removed_version: version } = report;
  return [
    version === null
      ? view.line(`${plugin} is not installed in Ouroboros.`)
      : view.line(view.tone('good', `Removed ${plugin} ${version}`), ' and its trust.'),
    ...report.removed_links.map((path) => view.line(`Removed the link ${path}.`)),
    view.line(`Its records stay in ${report.state_dir}.`),
    ...commandsView(report.next_commands),
  ];
}

function linkView({ path, target, on_path, problem }: BinaryLink, binary: string): ViewBlock[] {
  if (problem !== null) {
    return [
      view.line(view.tone('warning', `Did not link ${path}`), `: ${problem}.`),
      ...commandView(
        'Choose another folder with --bin-dir, or run the binary as:',
        shellCommand(target),
      ),
    ];
  }
  const linked = view.line(`Linked ${path}.`);
  if (on_path) return [linked];
  const addition = `export PATH=${shellCommand(dirname(path))}:"$PATH"`;
  return [
    linked,
    ...commandView(`To call it as ${binary}, add this to your shell's profile:`, addition),
  ];
}

function trustSentence({ trust_state, granted_scopes, cleared_scopes }: InstallReport): string {
  if (trust_state === 'disabled') return 'It stays disabled until you trust it again.';
  if (cleared_scopes.length > 0)
    return 'Ouroboros cleared its trust, as it does whenever the files or their source change.';
  if (granted_scopes.length > 0) return `It keeps its trust: ${granted_scopes.join(', ')}.`;
  return 'Nothing is granted, so Ouroboros blocks it until you trust it.';
}

function commandsView(commands: readonly NextCommand[]): ViewBlock[] {
  return commands.flatMap(({ reason, command }) => [view.line(), ...commandView(reason, command)]);
}

function commandView(reason: string, command: string): ViewBlock[] {
  return [view.paragraph(reason), view.line('  ', view.tone('accent', command))];
}
