import { analyseScript } from '../../effects/analyse.ts';
import type { Analysis, Effect, EffectKind, Evidence } from '../../effects/analysis.ts';
import { hostOf } from '../../effects/judge/requests.ts';
import { RULES } from '../../effects/rules/general.ts';
import { NOTES } from '../../effects/rules/notes.ts';
import { mergeAnalyses } from '../../effects/scan/findings.ts';
import type { ContentFile } from '../../effects/skill-content.ts';
import { isPage, languageOf, unanalysedFile } from '../../effects/skill/file-kinds.ts';
import { platformScope } from '../../effects/derive-scopes.ts';
import { maskSecrets } from '../../secrets/mask.ts';
import type { HermesPlugin } from '../plugin.ts';
import { declaredInstalls, serverEffects } from './declared-parts.ts';
import type { Registration } from './registrations.ts';

/** What a plugin's code would do, and what its manifest says that it needs. */
export function pluginEffects(
  plugin: HermesPlugin,
  files: readonly ContentFile[],
  registrations: readonly Registration[],
): Analysis {
  const analysis = mergeAnalyses([
    declaredNeeds(plugin),
    partial({ effects: declaredInstalls(plugin, files) }),
    ...registrations.map(registeredNeeds),
    ...serverEffects(plugin, files),
    ...files.map(effectsOfFile),
    partial({ unanalysed: plugin.unanalysed }),
  ]);
  // The engine notes of every script that it runs. Of a plugin, that is said once, and last.
  const isNote = ({ rule }: Effect): boolean => rule === RULES.script.id;
  const notes = analysis.effects.filter(isNote);
  const note = notes.find(({ file }) => file === plugin.codeFile) ?? notes[0];
  const effects = analysis.effects.filter((effect) => !isNote(effect));
  return { ...analysis, effects: note ? [...effects, note] : effects };
}

function effectsOfFile(file: ContentFile): Analysis {
  const { path, text, head } = file;
  // Hermes reads none of a plugin's pages. A skill among them is inspected as a skill.
  if (isPage(path)) return partial({});
  const script = text !== undefined && languageOf(path, text) ? [analyseScript(text, path)] : [];
  const unanalysed = script.length === 0 || head ? unanalysedFile(file) : undefined;
  return mergeAnalyses([...script, partial({ unanalysed: unanalysed ? [unanalysed] : [] })]);
}

function declaredNeeds({ variables, requirements, manifestFile }: HermesPlugin): Analysis {
  const named = (need: { name: string; field: string; line: number }) => ({
    name: maskSecrets(need.name),
    rule: NOTES.manifest.id,
    file: manifestFile ?? '',
    line: need.line,
    snippet: maskSecrets(`${need.field}: ${need.name}`),
  });
  return partial({
    variables: variables.map((need) => ({ ...named(need), secret: need.secret })),
    requirements: requirements.map((need) => ({
      ...named(need),
      kind: need.kind,
      ...(need.kind === 'package' && { manager: 'pip' }),
    })),
  });
}

const CONNECTS: EffectKind[] = ['network'];

/** What a kind of plugin is for. Hermes or a client library often makes the request on its behalf. */
const PURPOSES = new Map<string, EffectKind[]>([
  ['browser_provider', ['network']],
  ['image_gen_provider', ['network']],
  ['mcp_call', ['mcp_call']],
  ['model_provider', ['network']],
  ['platform', ['network', 'remote_mutation', 'serve_gateway']],
  ['video_gen_provider', ['network']],
  ['web_search_provider', ['network']],
]);

function registeredNeeds(registration: Registration): Analysis {
  const {
    kind,
    name: registered = '',
    endpoint,
    credentials,
    rule,
    file,
    line,
    snippet,
  } = registration;
  const evidence: Evidence = { rule, file, line, snippet };
  const host = endpoint && hostOf(endpoint);
  return partial({
    effects: (PURPOSES.get(kind) ?? (endpoint ? CONNECTS : [])).map((effect) => ({
      ...evidence,
      kind: effect,
      ...(effect === 'remote_mutation' && {
        service: platformScope(registered).replace(':write', ''),
      }),
      context: 'script',
      confidence: 'medium',
      caveat: 'implied by what it registers',
    })),
    hosts: host ? [{ ...evidence, name: host }] : [],
    variables: credentials.map((name) => ({ ...evidence, name, secret: true })),
  });
}

function partial(found: Partial<Analysis>): Analysis {
  return { ...mergeAnalyses([]), ...found };
}
