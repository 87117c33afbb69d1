/** Plain text from a skill, on one line. It is untrusted, and neither masked nor escaped. */
export interface OutlineText {
  text: string;
  /** In `SKILL.md`. */
  line: number;
}

export interface OutlineStep extends OutlineText {
  /** The first thing that a step with a heading goes on to say. */
  detail: string | undefined;
  /** Its first shell command. */
  command: OutlineText | undefined;
}

export interface OutlineLink extends OutlineText {
  url: string;
}

/** What a skill is for and how it goes about it, in its author's words. */
export interface SkillOutline {
  title: OutlineText;
  purpose: OutlineText;
  whenToUse: OutlineText[];
  steps: OutlineStep[];
  /** `sections` are topics to choose from: the skill gives no order. */
  stepsFrom: 'step_headings' | 'numbered_list' | 'sections' | 'text';
  /** Rules, pitfalls, prohibitions and when not to use it. */
  limits: OutlineText[];
  verification: OutlineText[];
  links: OutlineLink[];
  /** The body was too long or too deeply nested to be read whole, or a list here was cut short. */
  truncated: boolean;
}
