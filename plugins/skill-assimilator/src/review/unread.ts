import type { DiagnosticEntry } from '../map/schema.ts';

/** Diagnostics which mean that content Hermes may use was not inspected. */
const UNREAD_CODES = new Set([
  'changed_while_read',
  'config_rejected',
  'file_too_large',
  'folder_too_deep',
  'invalid_toml',
  'link_leaves_tree',
  'not_a_file',
  'skill_not_read',
  'skill_too_large',
  'skipped_among_skills',
  'too_many_folders',
  'too_many_settings',
  'unreadable',
  'yaml_limit',
]);

/** These are about a whole skill or plugin, so one around it cannot answer for it. */
const MISSING_CODES = new Set(['skill_not_read', 'skipped_among_skills', 'too_many_folders']);

export function unreadIn(diagnostics: readonly DiagnosticEntry[]): DiagnosticEntry[] {
  return diagnostics.filter(({ code }) => UNREAD_CODES.has(code));
}

/** Whether the unread content is part of the skill or plugin in `folder`. */
export function belongsTo(folder: string | undefined, { code, file }: DiagnosticEntry): boolean {
  if (folder === undefined || MISSING_CODES.has(code)) return false;
  return folder === '.' || file === folder || file.startsWith(`${folder}/`);
}
