import { type CommandContext, CommandError, type Source } from '@ouroboros-hermes/core';
import {
  isHandoffFolder,
  type Mask,
  type ProtectedFolder,
  remembering,
} from '@ouroboros-hermes/core/internal';
import {
  defaultHermesHome,
  inspectAutomations,
  type Inventory,
  maskSecrets,
  UnreadableStoreError,
} from '@ouroboros-hermes/hermes-parse';
import { addressMask, readProvenance, versionFault } from '@ouroboros-hermes/hermes-parse/internal';

export interface JobSelection {
  path: string | undefined;
  profile: string | undefined;
  hermesVersion: string | undefined;
  showRecipients: boolean;
}

/** What every command starts from. */
export interface Survey extends Inventory {
  source: Source;
  showRecipients: boolean;
  /** For any text from the source that goes into a report. */
  hide: Mask;
  /** The same, whether or not recipients are shown. */
  hideAll: Mask;
  /** The Hermes homes, which only Hermes writes into. */
  homes: ProtectedFolder[];
}

export function takeSurvey(selection: JobSelection, { host, now, audit }: CommandContext): Survey {
  const asked = selection.hermesVersion;
  const fault = asked === undefined ? undefined : versionFault(asked);
  if (fault) throw new CommandError('usage', `--hermes-version: ${fault}`);
  const ownHome = defaultHermesHome(host);
  const { path = ownHome, profile, showRecipients } = selection;
  const { gitCommit, hermesVersion } = readProvenance(path);
  const source: Source = {
    path,
    git_commit: gitCommit ?? null,
    runtime: { name: 'hermes-agent', version: hermesVersion ?? null },
  };
  audit.answer({ source });

  let inventory: Inventory;
  try {
    inventory = inspectAutomations(path, {
      now,
      profile,
      hermesVersion: asked,
      env: host.env,
      userHome: host.userHome,
      skipFolder: isHandoffFolder,
    });
  } catch (error) {
    if (!(error instanceof UnreadableStoreError)) throw error;
    throw new CommandError(error.code, error.message);
  }
  audit.answer({ files_read: inventory.filesRead });

  const hideAddresses = addressMask(inventory.automations);
  const hideSecrets: Mask = (text) => maskSecrets(inventory.maskWebhookSecrets(text));
  // Secrets go first: a Discord webhook URL without its id no longer looks like one.
  const hideAll: Mask = (text) => hideAddresses(hideSecrets(text));
  const homes = [ownHome, ...inventory.profiles.flatMap(({ home }) => home ?? [])];
  return {
    ...inventory,
    source,
    showRecipients,
    hide: remembering(showRecipients ? hideSecrets : hideAll),
    hideAll,
    homes: homes.map((home) => ({ path: home, description: 'a Hermes home' })),
  };
}
