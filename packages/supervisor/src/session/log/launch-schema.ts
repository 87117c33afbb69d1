import * as z from 'zod';
import { ALL_SCOPES, type Grant } from '../../terms/grant.ts';
import type { Invocation, LoopCall, ScheduledFiring } from '../../terms/plan.ts';
import type { HeldReview } from '../../terms/review.ts';
import type { Settings } from '../../terms/settings.ts';

// What a launch's first record holds. These types are declared apart from their schemas, so that
// a command which reads no log starts without zod.

export const scope = z.enum(ALL_SCOPES);
const scopes = z.array(scope);
const strings = z.array(z.string());
const choice = z.string().nullable();
const limit = z.number().nullable();

const narrowing = z.object({
  only: scopes.nullable(),
  deny: scopes,
  tools: strings.nullable(),
  hosts: strings.optional(),
  toolless: z.boolean().optional(),
});

const sandbox = z.enum(['auto', 'required', 'strict', 'off']);
const limits = z.object({
  seconds: limit,
  turns: limit,
  tokens: limit,
  cost_usd: limit,
  idle_seconds: z.number().optional(),
});

const bound = narrowing.partial().extend({
  source: z.string(),
  sandbox: sandbox.optional(),
  limits: limits.partial().optional(),
});

export const loopCall: z.ZodType<LoopCall> = z.object({
  run: z.string(),
  role: z.enum(['worker', 'investigator', 'model', 'opinion']),
  goal: choice,
  step: z.string(),
});

export const scheduledFiring: z.ZodType<ScheduledFiring> = z.object({
  schedule_id: z.string(),
  name: z.string(),
  due: z.string(),
  missed: z.number(),
});

export const invocation: z.ZodType<Invocation> = z.object({
  program: z.string(),
  command: z.string(),
  state_dir: choice,
  run_id: z.string(),
});

export const grant: z.ZodType<Grant> = z.object({
  basis: z.enum(['trust', 'allow']),
  trusted: scopes,
  narrowing,
  bounds: z.array(bound).optional(),
  confirmed: scopes,
  attended: z.boolean().optional(),
  record_flags: z.array(z.string()).optional(),
});

const review: z.ZodType<HeldReview> = z.object({
  handoff: z.string(),
  kind: z.enum(['skill', 'job']),
  name: z.string(),
  content_sha256: z.string().nullable(),
  files: z.array(
    z.object({ path: z.string(), from: z.string(), sha256: z.string(), executable: z.boolean() }),
  ),
  scopes,
  secrets: strings,
  amended: scopes,
  job: z.object({ id: z.string(), script: z.string().nullable() }).optional(),
  drift: z.object({ changes: strings, source: z.string(), handoff: z.string() }).optional(),
});

export const settings: z.ZodType<Settings> = z.object({
  hermes: choice,
  home: choice,
  profile: choice,
  model: choice,
  provider: choice,
  skills: strings,
  toolsets: strings,
  cwd: z.string(),
  add_dirs: strings,
  variables: strings,
  narrowing,
  limits,
  approval_seconds: z.number().optional(),
  sandbox,
  ports: z.array(z.number()),
  published: z.array(z.number()).optional(),
  review: review.optional(),
  policies: strings.optional(),
  allow: scopes.optional(),
});
