import { yamlField, type YamlMap, yamlText, yamlTexts } from '../../syntax/yaml/node.ts';
import { isTruthy } from '../../syntax/yaml/python-values.ts';

/** A cron job that the skill proposes. Hermes schedules it only when the user accepts. */
export interface Blueprint {
  schedule: string;
  deliver: string;
  prompt: string | undefined;
  noAgent: boolean;
  model: string | undefined;
  provider: string | undefined;
  enabledToolsets: string[];
  line: number;
}

export function readBlueprint(fields: YamlMap): Blueprint | undefined {
  const blueprint = yamlField(fields, 'metadata', 'hermes', 'blueprint');
  const text = (key: string): string | undefined =>
    yamlText(yamlField(blueprint, key))?.trim() || undefined;
  const schedule = text('schedule');
  if (!blueprint || !schedule) return undefined;
  return {
    schedule,
    deliver: text('deliver') ?? 'origin',
    prompt: yamlText(yamlField(blueprint, 'prompt')),
    noAgent: isTruthy(yamlField(blueprint, 'no_agent')),
    model: text('model'),
    provider: text('provider'),
    enabledToolsets: yamlTexts(yamlField(blueprint, 'enabled_toolsets')),
    line: blueprint.line,
  };
}
