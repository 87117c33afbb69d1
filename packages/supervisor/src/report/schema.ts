import { accountSchema, nextCommandSchema } from '@ouroboros-hermes/core/formats/account';
import * as z from 'zod';
import { HOST_REFUSALS } from '../terms/hosts.ts';
import { DENIAL_REASONS } from '../terms/verdict.ts';
import { networkSchema, secretsSchema } from './outside-schema.ts';

const strings = z.array(z.string());
const status = z.enum(['running', 'completed', 'blocked', 'failed', 'cancelled']);
const reason = z.string().nullable().describe('Why it ended, as a code. Null while it runs.');

const usage = z.object({
  turns: z.number().describe('Model calls, those of subagents included.'),
  tool_calls: z.number(),
  input_tokens: z.number(),
  output_tokens: z.number(),
  cache_read_tokens: z.number(),
  cache_write_tokens: z.number(),
  total_tokens: z.number(),
  cost_usd: z
    .number()
    .nullable()
    .describe("Hermes's estimate. Null unless every reply had a price."),
});

const denial = z.object({
  tool: z.string(),
  scopes: strings.describe('The scopes that were missing.'),
  reason: z.enum(DENIAL_REASONS),
  message: z.string(),
  summary: z.string().describe('What the call was about.'),
  path: z.string().nullable(),
});

const grant = z.object({
  basis: z.enum(['trust', 'allow']),
  scopes: strings,
  enforcement: z.array(
    z.object({
      scope: z.string(),
      granted: z.boolean(),
      enforced_by: z.enum(['operating_system', 'gate', 'recorded']),
    }),
  ),
  bypasses: strings.describe('What runs without asking the gate.'),
});

const hermes = z.object({
  executable: z.string(),
  version: z.string().nullable(),
  home: z.string().nullable(),
  profile: z.string().nullable(),
  model: z.string().nullable(),
  provider: z.string().nullable(),
  backend: z.string().nullable().describe('Where its terminal and file tools work.'),
  conversation_id: z.string().nullable().describe("Hermes's own session id."),
  conversation_ids: strings,
});

const gateway = z.object({
  platforms: z.array(
    z.object({
      name: z.string(),
      scope: z.string(),
      state: z
        .string()
        .describe("`not_granted`, `allowed`, or Hermes's own word, such as `connected`."),
      problem: z.string().nullable(),
    }),
  ),
  deliveries: z.number(),
  refused_files: strings.describe('Named in a reply, and not attached.'),
  cron: z.enum(['off', 'gated']),
  kanban: z.enum(['off']),
  jobs: z.array(
    z.object({
      id: z.string(),
      name: z.string(),
      runs: z.number(),
      skipped: z.string().nullable(),
    }),
  ),
});

const review = z.object({
  handoff: z.string(),
  kind: z.enum(['skill', 'job']),
  name: z.string(),
  content_sha256: z.string().nullable(),
  predicted: strings.describe('The scopes in the handoff.'),
  needed: strings.describe('The scopes that allowed calls used.'),
  unused: strings.describe('Predicted, and never asked for.'),
  denied: strings,
  amendments: z.object({ scopes: strings, secrets: strings }),
  delivered: strings.describe("The platforms that a job's result was sent to."),
});

/** What `run`, `resume`, `status ID` and `stop` print. Totals cover all launches, the rest the newest. */
export const sessionReportSchema = z.object({
  session_id: z.string(),
  status,
  reason,
  message: z.string().nullable(),
  error: z.object({ code: z.string(), message: z.string() }).optional(),
  answer: z.string().nullable().describe('For a launch that did not complete, its last words.'),
  progress: z.string().nullable().describe('What it is doing now.'),
  approval: z
    .object({
      question: z.number().describe('What `answer --question` takes.'),
      tool: z.string(),
      call: z.string().describe('The command, or the arguments as JSON.'),
      scopes: strings,
      until: z.string().describe('When it is denied, unless answered.'),
    })
    .optional()
    .describe("The call that a chat is holding for the user's answer."),
  started_at: z.string(),
  updated_at: z.string(),
  cwd: z.string(),
  permissions_used: strings,
  denied: z.array(denial),
  missing_variables: z.array(z.object({ skill: z.string(), names: strings })),
  usage,
  limits: z
    .object({
      seconds: z.number().nullable(),
      turns: z.number().nullable(),
      tokens: z.number().nullable(),
      cost_usd: z.number().nullable(),
      idle_seconds: z.number().nullable(),
    })
    .describe('Null is no limit.'),
  grant,
  sandbox: z.object({
    mode: z.string(),
    confined: z.boolean(),
    backend: z.string().nullable().describe('`bubblewrap` or `landlock`.'),
    abi: z.number().nullable().describe("The version of this kernel's Landlock."),
    passed_over: z.string().nullable().describe('Why bubblewrap was not used.'),
    gaps: strings.describe('What commands could do here, and not under bubblewrap.'),
    fixed_folders: strings.describe('Writable, but no entry could be added or removed.'),
    problem: z.string().nullable().describe('Why there was none, where one was wanted.'),
    hosts: strings.nullable().describe('As narrowed by --host.'),
    ports: z.array(z.number()),
    published: z.array(z.number()),
    refused: z.array(z.object({ host: z.string(), reason: z.enum(HOST_REFUSALS) })),
  }),
  secrets: secretsSchema,
  network: networkSchema,
  programs: z.object({
    outside: z
      .array(z.object({ owner: z.string(), program: z.string() }))
      .describe("The user's own programs, which ran outside the sandbox."),
    refused: z
      .array(z.object({ program: z.string(), asker: z.string(), reason: z.string() }))
      .describe("What Hermes's own code would have started, beside the calls in `denied`."),
    ended: strings.describe('The command lines of what was still running, and ended with the run.'),
  }),
  review: review.nullable().describe('With --from: predicted against used.'),
  environment: z
    .object({ hermes: strings, commands: strings, secrets: strings, withheld: strings })
    .nullable()
    .describe('Variables, by name.'),
  hermes,
  gateway: gateway.nullable().describe('If the newest launch is a gateway.'),
  changed_files: z.array(
    z.object({
      path: z.string(),
      change: z.enum(['added', 'modified', 'deleted']),
      sha256: z.string().nullable(),
    }),
  ),
  changes: z
    .object({
      added: z.number(),
      modified: z.number(),
      deleted: z.number(),
      commits: z.number(),
      diff: z.string().nullable().describe('The command that shows them, if they were saved.'),
      undo: z.string().nullable().describe('The command that takes them back.'),
    })
    .describe('Counts files, also those that `changed_files` has no room for.'),
  launches: z.array(
    z.object({
      command: z.string(),
      run_id: z.string(),
      started_at: z.string(),
      status,
      reason,
      resumes: z.string().nullable(),
      imported_from: z.string().nullable(),
    }),
  ),
  artifacts: z.object({ log: z.string(), handoff: z.string().nullable() }),
  warnings: strings,
  next_commands: z.array(nextCommandSchema),
  ouroboros_run: z
    .object({
      goal: z.string(),
      sessions: z.array(
        z.object({
          session_id: z.string(),
          conversation_id: z.string().nullable().describe('The id that Ouroboros shows.'),
          role: z.string().describe('worker, investigator, model or opinion.'),
          step: z.string(),
          status,
          reason,
          denied: z.array(denial),
        }),
      ),
    })
    .optional()
    .describe('With `status`, if Ouroboros started the session: every step of that run.'),
  session_audit: accountSchema
    .extend({
      chain: z.object({
        intact: z.boolean(),
        records: z.number(),
        head: z.string(),
        problem: z.string().nullable(),
      }),
    })
    .optional()
    .describe('With `status --audit`.'),
});

/** As it is published: the report, and what every command prints around its document. */
export const printedReportSchema = z
  .object({
    schema_version: z.string(),
    ...sessionReportSchema.shape,
    audit: accountSchema.optional().describe("The command's own account. Not in an export."),
  })
  .meta({ title: 'Session report' });

export type SessionReport = z.infer<typeof sessionReportSchema>;
