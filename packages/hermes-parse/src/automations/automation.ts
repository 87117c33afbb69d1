import type { Severity } from '../diagnostic.ts';
import type { JsonObject } from '../syntax/yaml/node.ts';
import type { Recipient } from './delivery/recipient.ts';
import type { Forecast } from './schedule/forecast.ts';

export type AutomationKind = 'cron' | 'webhook' | 'blueprint';

/** A diagnostic that belongs to one automation. Its message never holds a recipient's address. */
export interface Note {
  code: string;
  severity: Severity;
  message: string;
}

/** What starts a run. */
export interface Trigger {
  kind: 'cron' | 'interval' | 'once' | 'event' | 'unknown';
  /** As stored: the expression, the time or the route. */
  text: string;
  /** In plain words. */
  words: string;
}

/** A cron job, a webhook route or a skill's blueprint, as Hermes reads it. */
export interface Automation {
  kind: AutomationKind;
  id: string;
  name: string;
  /** The profile whose files hold it. */
  profile: string;
  /** Absolute. */
  file: string;
  line: number;
  /** Every key as stored, known or not, less those in `leftOut`. */
  record: JsonObject;
  leftOut: string[];
  prompt: string;
  skills: string[];
  script?: string;
  /** Looked at before each run. The agent wakes only if it has changed, and is told how. */
  monitor?: { kind: 'script' | 'url'; source: string };
  /** The program that runs its Python scripts, in place of Hermes's own. */
  interpreter?: string;
  /** Where its scripts run, if not in their own folder. */
  scriptFolder?: string;
  /** For a webhook: the id or name of the job that it starts, in place of an agent of its own. */
  firesJob?: string;
  /** No model is called: the script's output, or a webhook's message, is delivered as it is. */
  noAgent: boolean;
  /** Empty means the platform's default set, unless `noTools`. */
  toolsets: string[];
  noTools?: true;
  contextFrom: string[];
  workdir?: string;
  model?: string;
  provider?: string;
  /** `times` is absent for a job that repeats for ever. */
  repeat: { times?: number; completed: number };
  trigger: Trigger;
  forecast: Forecast;
  recipients: Recipient[];
  notes: Note[];
}

export function warning(code: string, message: string): Note {
  return { code, severity: 'warning', message };
}

export function info(code: string, message: string): Note {
  return { code, severity: 'info', message };
}
