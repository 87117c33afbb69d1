// What the page's script is given. Every string is ready to show, and is only ever set as text.

export const DATA_ID = 'catalogue';

export interface Page {
  title: string;
  source: string;
  facts: string[];
  caveat: string;
  classes: RiskColumn[];
  rows: Row[];
  review: { passed: boolean | null; sentences: string[]; tables: TextTable[] } | null;
  tables: TextTable[];
}

export interface RiskColumn {
  id: string;
  short: string;
  long: string;
}

/** A skill or a plugin. */
export interface Row {
  kind: string;
  id: string;
  name: string;
  description: string;
  profile: string | null;
  tags: Tag[];
  /** What a reader should know first, such as a waiver and its reason. */
  remarks: string[];
  needs: [label: string, values: string[]][];
  evidence: EvidenceGroup[];
}

export interface Tag {
  text: string;
  tone: 'plain' | 'accent' | 'good' | 'warning' | 'danger';
}

export interface EvidenceGroup {
  /** The verdict that these lines support, if any. */
  riskClass: string | null;
  title: string;
  lines: EvidenceLine[];
}

export type EvidenceLine = [place: string, rule: string, text: string, caveat: string];

export interface TextTable {
  title: string;
  head: string[];
  rows: string[][];
}
