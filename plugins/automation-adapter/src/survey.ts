import type { CommandContext, Source } from '@ouroboros-hermes/core';
import { CommandError } from '@ouroboros-hermes/core/errors';
import type { ProtectedFolder } from '@ouroboros-hermes/core/output/destination';
import { isHandoffFolder } from '@ouroboros-hermes/core/output/handoff-folder';
import { type Mask, remembering } from '@ouroboros-hermes/core/text/mask';
import { addressMask } from '@ouroboros-hermes/hermes-parse/automations/delivery/mask-addresses';
import {
  inspectAutomations,
  type Inventory,
} from '@ouroboros-hermes/hermes-parse/automations/inspect-automations';
import { UnreadableStoreError } from '@ouroboros-hermes/hermes-parse/automations/json-store';
import { versionFault } from '@ouroboros-hermes/hermes-parse/home/choose-release';
import { defaultHermesHome } from '@ouroboros-hermes/hermes-parse/home/hermes-home';
import { maskSecrets } from '@ouroboros-hermes/hermes-parse/secrets/mask';
import { readProvenance } from '@ouroboros-hermes/hermes-parse/skills/provenance/read-provenance';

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
