export {
  type JsonObject,
  type JsonValue,
  yamlField,
  type YamlList,
  type YamlMap,
  type YamlNode,
  type YamlScalar,
  yamlText,
  yamlTexts,
  yamlValue,
} from './node.ts';
export type { YamlProblem } from './problem.ts';
export { readYaml, type YamlResult } from './read-yaml.ts';
