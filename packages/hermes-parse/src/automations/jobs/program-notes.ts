import { basename, isAbsolute } from 'node:path';
import type { HermesRelease } from '../../home/releases.ts';
import { isSet, optionalText } from '../../syntax/json/json-values.ts';
import { type Automation, type Note, warning } from '../automation.ts';

const PYTHON = /^python[\d.]*(?:\.exe)?$/i;

/** Where a job's monitor or interpreter does not do what it seems to. */
export function programNotes(job: Automation, { has }: HermesRelease): Note[] {
  const { record, monitor, interpreter, noAgent } = job;
  const hasUrl = optionalText(record['monitor_url']) !== undefined;
  const isRefused =
    interpreter !== undefined &&
    !(
      (isAbsolute(interpreter) || interpreter.startsWith('~')) &&
      PYTHON.test(basename(interpreter))
    );
  return [
    has.monitors &&
      noAgent &&
      (hasUrl || isSet(record['monitor_script'])) &&
      warning('monitor_unused', 'With "no_agent", Hermes ignores the monitor.'),
    has.monitors &&
      monitor?.kind === 'script' &&
      hasUrl &&
      warning('monitor_unused', 'Hermes ignores "monitor_url", because "monitor_script" is set.'),
    has.monitors &&
      monitor?.kind === 'url' &&
      !/^https?:\/\//i.test(monitor.source) &&
      warning('invalid_monitor', '"monitor_url" is not an http or https URL, so every run fails.'),
    has.jobInterpreter &&
      isRefused &&
      warning(
        'invalid_interpreter',
        'Hermes refuses this "interpreter", so its Python scripts fail. Write the full path of a Python.',
      ),
  ].filter((note) => note !== false);
}
