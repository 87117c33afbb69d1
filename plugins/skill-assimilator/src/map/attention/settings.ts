import type { SettingEntry } from '../schema.ts';
import { spaced } from '../surface-wording.ts';
import { type Assessment, type Concern, hostilityWords, inactive, some } from './reason.ts';

/** What a caution on a setting of each kind is worth. The others' only inform. */
const CAUTIONS: Record<string, number> = {
  approvals: 60,
  delegation: 30,
  shell_hook: 25,
  outbound_hook: 25,
  program: 15,
  installer: 10,
  unknown: 10,
  quick_command: 6,
};

export function assessSetting(setting: SettingEntry): Assessment {
  const { kind, file, line, caution, certainty, programs } = setting;
  // Hermes's defaults, and what is only on offer, are nobody's choice yet.
  if (line === null || setting.profile === null) return { concerns: [], circumstances: [] };
  const runs = programs.length > 0 ? `runs ${some(programs)}` : undefined;
  const snippet = [`${spaced(kind)} ${setting.name}`, runs, setting.endpoint].filter(Boolean);
  const concern = (code: string, points: number, text: string): Concern => ({
    code,
    points,
    text,
    evidence: { file, line, snippet: snippet.join(', ') },
  });
  const sign = setting.hostility.find(({ confidence }) => confidence !== 'low');
  const cautionPoints = CAUTIONS[kind];
  return {
    concerns: [
      sign && concern('hostility', 70, hostilityWords(sign.rule)),
      caution !== null &&
        cautionPoints !== undefined &&
        concern('caution', cautionPoints, caution.replace(/\.$/, '')),
      kind === 'shell_hook' && concern('shell_hook', 10, "runs a command at Hermes's events"),
      kind === 'mcp_server' &&
        runs !== undefined &&
        concern('unconfined', 10, 'starts a server outside any sandbox'),
      certainty.destructive === 'does' && concern('destructive', 20, 'is destructive'),
      certainty.destructive === 'may' && concern('destructive', 6, 'may be destructive'),
      setting.literal_secrets.length > 0 &&
        concern(
          'literal_secret',
          12,
          `a secret is written out in ${some(setting.literal_secrets)}`,
        ),
      setting.unanalysed.some(({ runnable }) => runnable) &&
        concern('unanalysed', 8, 'has unanalysed code'),
    ],
    // For approvals, being off is the concern.
    circumstances: [setting.enabled === false && kind !== 'approvals' && inactive('off')],
  };
}
