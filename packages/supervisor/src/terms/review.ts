import type { Scope } from '@ouroboros-hermes/hermes-parse';

export interface CopiedFile {
  /** In the session's copy, which is laid out as a Hermes home. */
  path: string;
  /** In the handoff. */
  from: string;
  sha256: string;
  executable: boolean;
}

/** What `--from` named. A session keeps it, so that a resume is held to the same review. */
export interface HeldReview {
  handoff: string;
  kind: 'skill' | 'job';
  name: string;
  content_sha256: string | null;
  files: CopiedFile[];
  scopes: Scope[];
  secrets: string[];
  /** Scopes that the user added with `--amend`. */
  amended: Scope[];
  job?: { id: string; script: string | null };
  /** How the job in Hermes differs by now, with the paths to import it again. */
  drift?: { changes: string[]; source: string; handoff: string };
}

/** The job in Hermes's own store, as it was when it was reviewed. */
export interface Original {
  /** The path that was imported. */
  source: string;
  /** Its `jobs.json`. */
  store: string;
  id: string;
  /** A hash of each field that its author set. */
  fields: Record<string, string>;
  /** Its scripts and skills, where Hermes keeps them. */
  files: { path: string; sha256: string }[];
}

/** A job as the gate runs it. */
export interface JobPlan {
  /** As Hermes stored it. */
  record: object;
  script: string | null;
  deliver: boolean;
  /** Sent to those who hear of the job's failures, in place of running it. */
  failure?: string;
  /** Unlike a rehearsal, a schedule's run looks at its monitor and leaves its output for other jobs. */
  scheduled?: { monitor_script: string | null; last_seen: string };
}
