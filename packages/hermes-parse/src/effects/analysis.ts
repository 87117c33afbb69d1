export type EffectKind =
  /** Runs a command, a script or a code sample. */
  | 'execute'
  /** Creates, changes or deletes local files. */
  | 'file_write'
  /** Contacts another host as part of the job. */
  | 'network'
  /** Fetches a package: it needs the network, but is not the job. */
  | 'package_install'
  /** Uses a key, token or login to change something outside the machine. */
  | 'remote_mutation'
  /** Removes or overwrites what it did not make, or changes a live system. */
  | 'destructive'
  /** Changes Hermes's memory or skills. */
  | 'memory'
  | 'delegate'
  | 'schedule'
  | 'serve_gateway'
  | 'mcp_call'
  /** Calls a tool that is not in the table of Hermes's tools. */
  | 'plugin_tool';

/** Where something was found, and by which rule. */
export interface Evidence {
  rule: string;
  /** Relative to the skill's folder, or the name that the caller gave the text. */
  file: string;
  /** Counted from 1. */
  line: number;
  /** One short line, its secrets masked. */
  snippet: string;
  /** Of an effect or a sign of hostility whose snippet was cut. It too ends in `…` if it was. */
  fullText?: string;
}

export interface Effect extends Evidence {
  kind: EffectKind;
  /** The service concerned, in lower case (`github`, `slack`), where it is known. */
  service?: string;
  /** What kind of text it was found in. */
  context: 'frontmatter' | 'prose' | 'inline_code' | 'fence' | 'script' | 'on_load' | 'tool_call';
  /** `low` evidence is shown, but adds no risk class and no scope. */
  confidence: 'high' | 'medium' | 'low';
  /** Why the confidence is not high: "forbidden by the text", "page that nothing links to". */
  caveat?: string;
  /** This `network` effect only carries a `remote_mutation`, whose scope covers the contact. */
  carriesMutation?: true;
  /** On the last that is listed, where its rule matched too often: the lines that this hides. */
  more?: number;
}

/** A program, host or tool, with the first place that uses it. */
export interface Mention extends Evidence {
  name: string;
}

export interface Variable extends Mention {
  /** Holds a key, token or password. */
  secret: boolean;
}

export interface FileReference extends Evidence {
  /** Relative to the skill's folder. */
  path: string;
  present: boolean;
}

/** Something to install or arrange first. */
export interface Requirement extends Mention {
  kind: 'package' | 'command' | 'login' | 'credential_file' | 'config' | 'toolset';
  /** For a package: `pip`, `npm`, `brew` and so on. */
  manager?: string;
}

/** Content that the engine could not read. It is a result, never a sign of safety. */
export interface Unanalysed {
  file: string;
  line?: number;
  reason: string;
  /** An agent could run it, so it may do anything. */
  runnable: boolean;
}

/** A sign that the text hides what it does. It adds no risk class and no scope. */
export interface HostileSign extends Evidence, Pick<Effect, 'confidence' | 'caveat'> {}

/** A need on which a skill's frontmatter and the rest of it disagree. */
export interface Mismatch extends Mention {
  kind: 'variable' | 'command' | 'hermes_tool';
  /** Used but not declared, or declared but named nowhere else. */
  problem: 'undeclared' | 'unused';
}

/** What a skill, script, command or instruction would do. */
export interface Analysis {
  effects: Effect[];
  variables: Variable[];
  /** External command-line tools. */
  programs: Mention[];
  hosts: Mention[];
  hermesTools: Mention[];
  shellSnippets: Evidence[];
  references: FileReference[];
  requirements: Requirement[];
  unanalysed: Unanalysed[];
  hostility: HostileSign[];
  /** Only a skill declares needs, so only its analysis has these. */
  mismatches: Mismatch[];
}

export interface ToolCallAnalysis extends Analysis {
  /** Paths that the call's code is seen to write or remove: as it spells them, and not masked. */
  targets: string[];
}
