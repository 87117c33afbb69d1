// What the page's script is given. Every string is ready to show, and is only ever set as text.

export const DATA_ID = 'catalogue';

export interface Page {
  title: string;
  source: string;
  facts: string[];
  caveat: string;
  /** What this page leaves to another command. */
  jobs: Command | null;
  classes: RiskColumn[];
  rows: Row[];
  review: { passed: boolean | null; sentences: string[]; tables: TextTable[] } | null;
  tables: TextTable[];
}

export interface Command {
  purpose: string;
  line: string;
  note?: string;
}

export interface RiskColumn {
  id: string;
  short: string;
  long: string;
}

/** A skill, a plugin or a setting. */
export interface Row {
  kind: string;
  id: string;
  name: string;
  description: string;
  profile: string | null;
  attention: Attention | null;
  tags: Tag[];
  /** Null where it contacts nothing. */
  hosts: string | null;
  /** What a reader should know first, such as a waiver and its reason. */
  remarks: string[];
  needs: [label: string, values: string[]][];
  hash: string;
  grant: Command | null;
  evidence: EvidenceGroup[];
}

export interface Attention {
  /** From 1. */
  rank: number;
  reasons: string[];
  evidence: [place: string, text: string] | null;
}

export interface Tag {
  text: string;
  tone: 'plain' | 'accent' | 'good' | 'warning' | 'danger';
  meaning: string;
}

export interface EvidenceGroup {
  /** Names it in a link. For the evidence of a verdict, it is the risk class. */
  id: string;
  title: string;
  /** Null for evidence that supports no verdict. */
  certainty: string | null;
  /** Of distinct lines, listed or not. */
  count: number;
  lines: EvidenceLine[];
  /** What is not listed, or why nothing is. */
  note?: string | undefined;
}

export type EvidenceLine = [place: string, quotes: Quote[]];

/** `fullText` is there if `text` was cut. */
export type Quote = [text: string, basis: string, fullText?: string];

export interface TextTable {
  title: string;
  head: string[];
  rows: string[][];
}
