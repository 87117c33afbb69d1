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
import { addressMask, readProvenance } from '@ouroboros-hermes/hermes-parse/internal';

export interface JobSelection {
  path: string | undefined;
  profile: string | undefined;
  showRecipients: boolean;
}

/** What every command starts from. */
export interface Survey extends Inventory {
  source: Source;
  showRecipients: boolean;
  /** For any text from the source that goes into a report. */
  hide: Mask;
  /** The Hermes homes, which only Hermes writes into. */
  homes: ProtectedFolder[];
}

export function takeSurvey(selection: JobSelection, { host, now, audit }: CommandContext): Survey {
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
      env: host.env,
      userHome: host.userHome,
      skipFolder: isHandoffFolder,
    });
  } catch (error) {
    if (!(error instanceof UnreadableStoreError)) throw error;
    throw new CommandError(error.code, error.message);
  }
  audit.answer({ files_read: inventory.filesRead });

  const hideAddresses: Mask = showRecipients ? (text) => text : addressMask(inventory.automations);
  const homes = [ownHome, ...inventory.profiles.flatMap(({ home }) => home ?? [])];
  return {
    ...inventory,
    source,
    showRecipients,
    // Secrets go first: a Discord webhook URL without its id no longer looks like one.
    hide: remembering((text) => hideAddresses(maskSecrets(inventory.maskWebhookSecrets(text)))),
    homes: homes.map((home) => ({ path: home, description: 'a Hermes home' })),
  };
}
