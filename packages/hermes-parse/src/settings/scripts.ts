import { analyseScript } from '../effects/analyse.ts';
import { certaintyOf } from '../effects/certainty.ts';
import { RISK_CLASSES, riskClassesOf } from '../effects/risk-classes.ts';
import { mergeAnalyses } from '../effects/scan/findings.ts';
import { scriptLanguage } from '../effects/skill/file-kinds.ts';
import type { GuardedReader } from '../files/guarded-reader.ts';
import { sha256 } from '../files/sha256.ts';
import { type ScriptPlaces, ScriptSearch } from '../home/script-search.ts';
import { type Setting, type SettingDraft, UNANALYSED, withoutCommand } from './setting.ts';

/** Makes the scripts inside the home that a setting's command leads to a part of the setting. */
export function withScripts(
  reader: GuardedReader,
  draft: SettingDraft,
  places: ScriptPlaces,
): Omit<Setting, 'profile' | 'file'> {
  const setting = withoutCommand(draft);
  if (draft.command === undefined) return setting;
  const { scripts, gaps } = new ScriptSearch(reader, places, draft.folders).follow(draft.command);
  if (scripts.length + gaps.length === 0) return setting;
  const files = scripts.map((script) => ({ ...script, path: reader.relative(script.path) }));
  const read = files.flatMap(({ path, text }) => {
    const language = text === undefined ? undefined : scriptLanguage(path, text);
    return text !== undefined && language ? analyseScript(text, path, language) : [];
  });
  const analysis = mergeAnalyses(read);
  const classes = new Set([...setting.riskClasses, ...riskClassesOf(analysis)]);
  const sure = setting.riskClasses.filter((name) => setting.certainty?.[name] !== 'may');
  const isOpen =
    read.length < files.length + gaps.length ||
    analysis.unanalysed.some(({ runnable }) => runnable);
  const secrets = analysis.variables.filter(({ secret }) => secret).map(({ name }) => name);
  return {
    ...setting,
    riskClasses: RISK_CLASSES.filter((name) => name !== 'read_only_guidance' && classes.has(name)),
    certainty: {
      ...setting.certainty,
      ...certaintyOf(analysis),
      ...Object.fromEntries(sure.map((name) => [name, 'does'])),
    },
    hosts: [...new Set([...setting.hosts, ...analysis.hosts.map(({ name }) => name)])],
    credentials: [...new Set([...setting.credentials, ...secrets])],
    hostility: [
      ...setting.hostility,
      ...analysis.hostility.map(({ rule, confidence }) => ({ rule, confidence })),
    ],
    unanalysed: isOpen ? [UNANALYSED] : setting.unanalysed,
    scripts: files.map(({ path, bytes, status }) => ({
      path,
      sha256: sha256(bytes),
      executable: status.executable,
    })),
  };
}
