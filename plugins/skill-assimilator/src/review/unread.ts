import { isUnread } from '@ouroboros-hermes/hermes-parse/diagnostic';
import type { DiagnosticEntry } from '../map/schema.ts';

/** These are about a whole skill or plugin, so one around it cannot answer for it. */
const MISSING_CODES = new Set(['skill_not_read', 'skipped_among_skills', 'too_many_folders']);

export function unreadIn(diagnostics: readonly DiagnosticEntry[]): DiagnosticEntry[] {
  return diagnostics.filter(isUnread);
}

/** Whether the unread content is part of the skill or plugin in `folder`. */
export function belongsTo(folder: string | undefined, { code, file }: DiagnosticEntry): boolean {
  if (folder === undefined || MISSING_CODES.has(code)) return false;
  return folder === '.' || file === folder || file.startsWith(`${folder}/`);
}
