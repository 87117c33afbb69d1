export type Severity = 'error' | 'warning' | 'info';

/** Something wrong with, or worth knowing about, an inspected file. */
export interface Diagnostic {
  /** Stable and snake_case, for programs. */
  code: string;
  severity: Severity;
  /** Relative to the inspected folder. */
  file: string;
  line?: number;
  /** The cause and, where there is one, the fix. */
  message: string;
}

const UNREAD_CODES = new Set(
  `changed_while_read config_rejected file_too_large folder_too_deep invalid_toml json_limit link_leaves_tree
   not_a_file skill_not_read skill_too_large skipped_among_skills too_many_folders
   too_many_scripts too_many_settings unreadable yaml_limit`.split(/\s+/),
);

/** Whether it means that content which Hermes may use was not inspected. */
export function isUnread({ code }: Pick<Diagnostic, 'code'>): boolean {
  return UNREAD_CODES.has(code);
}
