export interface GitSetting {
  /** As `git config --list` prints it: in lower case, but for the subsection. */
  key: string;
  value: string;
}

const SECTION = /\[(?<section>[a-z\d.-]*)(?:[ \t\r]+"(?<subsection>(?:[^"\\\n]|\\[^\n])*)")?\]/;
const ENTRY =
  /(?<name>[a-z][a-z\d-]*)[ \t]*(?:=(?<value>(?:"(?:[^"\\\n]|\\.)*"|\\.|[^"\\\n#;])*))?/s;
const TOKEN = new RegExp(`${SECTION.source}|${ENTRY.source}|[#;][^\\n]*`, 'gis');
const ESCAPED: Record<string, string> = { n: '\n', t: '\t', b: '\b', '\n': '' };

/** The settings of a git configuration file. Read here, since git may be absent or the workspace's. */
export function parseGitConfig(text: string): GitSetting[] {
  const settings: GitSetting[] = [];
  let prefix = '';
  for (const { groups = {} } of text.replaceAll('\r\n', '\n').matchAll(TOKEN)) {
    const { section, subsection, name, value = '' } = groups;
    if (section !== undefined) {
      const inner = subsection === undefined ? '' : `${subsection.replace(/\\(.)/gs, '$1')}.`;
      prefix = `${section.toLowerCase()}.${inner}`;
    } else if (name !== undefined) {
      settings.push({
        key: untilNul(prefix + name.toLowerCase()),
        value: untilNul(valueOf(value)),
      });
    }
  }
  return settings;
}

/** Blanks outside quotes count only between two parts of the value. */
function valueOf(written: string): string {
  let value = '';
  let blanks = '';
  let isQuoted = false;
  for (const [piece, escaped] of written.matchAll(/\\(.)|./gs)) {
    if (!isQuoted && ' \t\r'.includes(piece)) {
      if (value !== '') blanks += piece;
      continue;
    }
    value += blanks;
    blanks = '';
    if (piece === '"') isQuoted = !isQuoted;
    else value += escaped === undefined ? piece : (ESCAPED[escaped] ?? escaped);
  }
  return value;
}

function untilNul(text: string): string {
  return text.split('\0', 1)[0] ?? '';
}
