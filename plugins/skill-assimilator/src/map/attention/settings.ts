import type { SettingEntry } from '../schema.ts';
import type { Assessment } from './reason.ts';

export function assessSetting({ caution, file, line }: SettingEntry): Assessment {
  const evidence = { file, line, snippet: caution ?? '' };
  return {
    concerns: [
      caution !== null && line !== null && { code: 'caution', points: 15, text: caution, evidence },
    ],
    circumstances: [],
  };
}
