import type { Effect } from '../analysis.ts';
import { readJavaScript } from '../code/javascript.ts';
import { readPython } from '../code/python.ts';
import { readShell } from '../shell/read-shell.ts';
import type { Findings } from './findings.ts';
import { type FileScan, Site } from './site.ts';

/** The first line of a file, with nothing known about it yet. */
export function openFile(findings: Findings, file: string, context: Effect['context']): Site {
  const scan: FileScan = {
    file,
    findings,
    live: context === 'tool_call',
    readers: { shell: readShell, python: readPython, javascript: readJavaScript },
    shellVariables: new Map(),
    shellFunctions: new Set(),
    codeNames: new Map(),
    ownPaths: new Set(),
    outputs: new Set(),
    foreign: false,
    hasImports: false,
  };
  return new Site(scan, { line: 1, snippet: '', context, doubts: [], nesting: 0 });
}
