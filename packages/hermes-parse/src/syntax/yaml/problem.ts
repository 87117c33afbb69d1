/** Why a document was not read. It never quotes the document, which may hold secrets. */
export interface YamlProblem {
  /** `yaml_limit` is our own refusal; PyYAML might read the document. */
  code: 'yaml_invalid' | 'yaml_limit';
  line: number;
  /** A clause in lower case, to be set in a sentence. */
  cause: string;
}

/** Carries a problem up to `readYaml`, which returns it. */
export class YamlFailure extends Error {
  readonly problem: YamlProblem;

  constructor(cause: string, line: number, code: YamlProblem['code'] = 'yaml_invalid') {
    super(cause);
    this.problem = { code, line, cause };
  }
}
